package desugar

import (
	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/registry"
)

// LayoutFields gives a slot to each field that a box assigns through `me`
// without declaring it. Any other undeclared field is kept in a map, which is slower.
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

func layoutFields(_ *registry.Context, m *ast.Module) (changed bool) {
	for _, d := range m.Decls {
		if root := d.Root; root.Form == ast.Box || root.Form == ast.Class && !root.IsVariant() {
			added := undeclaredFields(m, root)
			root.Kids, changed = append(root.Kids, added...), changed || added != nil
		}
	}
	return changed
}

func undeclaredFields(m *ast.Module, box *ast.Node) (fields []*ast.Node) {
	declared := map[string]bool{}
	for _, member := range box.Kids {
		if member.Form == ast.FieldDecl || member.Form == ast.Getter {
			declared[member.Name] = true
		}
	}
	for _, member := range box.Kids {
		if len(member.Kids) == 0 {
			continue
		}
		f := m.Lookup(member.Kids[0].Name)
		me := f.Kids[0].Kids[0]
		f.Each(ast.Assign, func(n *ast.Node) {
			target := n.Kids[0]
			if target.Form == ast.Field && target.Kids[0].Form == ast.Var && target.Kids[0].Int == me.Int && !declared[target.Name] {
				declared[target.Name] = true
				fields = append(fields, ast.Named(ast.FieldDecl, target.Pos, target.Name).With(ast.Hidden))
			}
		})
	}
	return fields
}
