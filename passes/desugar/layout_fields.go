package desugar

import (
	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/registry"
)

// LayoutFields gives a slot to each field that a box assigns through `me`
// without declaring it. Any other undeclared field is kept in a map, which is
// slower. In a pipeline without this pass, flatten-delegation adds the slots.
//
//	(box A
//	  (bind birth (func-ref A.birth/0)))
//	(func A.birth/0 (params me.1) (block (= (. n me.1) 0)))
//
// becomes
//
//	(box A
//	  (bind birth (func-ref A.birth/0))
//	  (field n :hidden))
var LayoutFields = &registry.Pass{
	Name:     "layout-fields",
	Doc:      "declare the fields that a box assigns through `me`",
	From:     ast.IR,
	To:       ast.IR,
	Requires: lifted(ast.Name, ast.Me),
	Breaks:   adds(ast.FieldDecl),
	Run:      registry.Module(layoutFields).On(ast.Field),
}

func layoutFields(_ *registry.Context, m *ast.Module) bool {
	return eachBox(m, addImpliedFields)
}

func addImpliedFields(box *ast.Decl) (changed bool) {
	if box.HasImpliedFields {
		return false
	}
	implied := box.Module.ImpliedFields(box.Root)
	box.Root.Kids, box.HasImpliedFields = append(box.Root.Kids, implied...), true
	return implied != nil
}
