package desugar

import (
	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/registry"
)

// ResolveNames gives each variable a number, so that later passes can move code
// without a thought for shadowing. `me` becomes a variable like any other.
//
//	(local x 1)
//	(block (local x (+ x 1)))
//
// becomes
//
//	(local x.1 1)
//	(block (local x.2 (+ x.1 1)))
var ResolveNames = &registry.Pass{
	Name:        "resolve-names",
	Doc:         "replace names by numbered variables",
	From:        ast.IR,
	To:          ast.IR,
	Requires:    lifted(),
	Establishes: no(ast.Name, ast.Me),
	Breaks:      append(adds(ast.Var), ast.FixedCaptures),
	Run: registry.EachFunc(func(_ *registry.Context, d *ast.Decl) bool {
		r := numberer{decl: d}
		before := d.LastVar
		r.visit(d.Root)
		return d.LastVar != before
	}),
}

type numberer struct {
	decl   *ast.Decl
	me     int64
	scopes ast.Scopes[int64]
}

func (r *numberer) visit(n *ast.Node) {
	switch n.Form {
	case ast.Name:
		n.Form, n.Int = ast.Var, r.scopes.Lookup(n.Name)
	case ast.Me:
		n.Form, n.Name, n.Int = ast.Var, "me", r.me
	}
	mark := r.scopes.Open()
	for k := range n.Kids {
		i := n.InScopeOrder(k)
		if kid := n.Kids[i]; len(kid.Kids) == 0 && n.Binds(i) {
			r.declare(kid)
		} else {
			r.visit(kid)
		}
	}
	if n.IsScope() {
		r.scopes.Close(mark)
	}
}

func (r *numberer) declare(binder *ast.Node) {
	switch binder.Form {
	case ast.Me:
		*binder = *r.decl.NewVar(binder.Pos, "me")
		r.me = binder.Int
	case ast.Name:
		*binder = *r.decl.NewVar(binder.Pos, binder.Name)
		r.scopes.Declare(binder.Name, binder.Int)
	}
}
