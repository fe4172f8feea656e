package desugar

import (
	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/registry"
)

// LiftInitialisers moves the field initialisers and static blocks of a box into
// funcs, for lower-new and lower-static-init to call.
//
//	(box A
//	  (field n 5)
//	  (static-init body))
//
// becomes
//
//	(box A
//	  (field n)
//	  (setup static (func-ref A.<init>))
//	  (setup fields (func-ref A.<init>#2)))
//	(func A.<init> (params (me)) body)
//	(func A.<init>#2 (params (me))
//	  (block (= (. n (me)) 5)))
var LiftInitialisers = &registry.Pass{
	Name:        "lift-initialisers",
	Doc:         "turn field initialisers and static blocks into funcs",
	From:        ast.IR,
	To:          ast.IR,
	Establishes: append(no(ast.StaticInit), ast.BareFields),
	Breaks:      adds(ast.Func, ast.Params, ast.Me, ast.Setup, ast.FuncRef, ast.Block, ast.Assign, ast.Field),
	Run: registry.Module(func(_ *registry.Context, m *ast.Module) bool {
		return eachBox(m, liftInitialisers)
	}).On(ast.StaticInit, ast.FieldDecl),
}

func liftInitialisers(box *ast.Decl) (changed bool) {
	root := box.Root
	var stores []*ast.Node
	for i, member := range root.Kids {
		switch {
		case member.Form == ast.StaticInit:
			ref := liftOut(box, member, "<init>", member.Body())
			root.Kids[i], changed = ast.Named(ast.Setup, member.Pos, ast.SetupStatic, ref), true
		case member.Form == ast.FieldDecl && len(member.Kids) > 0:
			stores = append(stores, assign(member.Pos, ownField(member.Pos, member.Name), member.Value()))
			member.Kids = nil
		}
	}
	if stores == nil {
		return changed
	}
	ref := liftOut(box, root, "<init>", block(root.Pos, stores...))
	root.Kids = append(root.Kids, ast.Named(ast.Setup, root.Pos, ast.SetupFields, ref))
	return true
}
