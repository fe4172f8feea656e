package desugar

import (
	"slices"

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
		r := resolver{decl: d, visible: map[string]int64{}}
		before := d.LastVar
		r.visit(d.Root)
		return d.LastVar != before
	}),
}

type resolver struct {
	decl    *ast.Decl
	me      int64
	visible map[string]int64
	hidden  []binding // what each declaration in scope hides, innermost last
}

type binding struct {
	name   string
	number int64
}

func (r *resolver) visit(n *ast.Node) {
	outer := len(r.hidden)
	switch n.Form {
	case ast.Name:
		n.Form, n.Int = ast.Var, r.visible[n.Name]
	case ast.Me:
		n.Form, n.Name, n.Int = ast.Var, "me", r.me
	case ast.Local: // the value doesn't see the variable
		r.visit(n.Kids[1])
		r.declare(n.Kids[0])
	case ast.For: // nor do the bounds
		r.visit(n.Kids[1])
		r.visit(n.Kids[2])
		r.declare(n.Kids[0])
		r.visit(n.Kids[3])
	default:
		for i, kid := range n.Kids {
			if len(kid.Kids) == 0 && n.Binds(i) {
				r.declare(kid)
			} else {
				r.visit(kid)
			}
		}
	}
	if n.IsScope() {
		for _, b := range slices.Backward(r.hidden[outer:]) {
			r.visible[b.name] = b.number
		}
		r.hidden = r.hidden[:outer]
	}
}

func (r *resolver) declare(binder *ast.Node) {
	switch binder.Form {
	case ast.Me:
		*binder = *r.decl.NewVar(binder.Pos, "me")
		r.me = binder.Int
	case ast.Name:
		*binder = *r.decl.NewVar(binder.Pos, binder.Name)
		r.hidden = append(r.hidden, binding{binder.Name, r.visible[binder.Name]})
		r.visible[binder.Name] = binder.Int
	}
}
