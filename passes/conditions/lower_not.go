package conditions

import (
	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/registry"
)

// LowerNot pushes negations inwards, by De Morgan's laws, until `==` or `!=`
// absorbs them. `!(a < b)` stays: it is not `a >= b` if either is NaN.
//
//	(not (|| (== a 1) (< b 2)))
//
// becomes
//
//	(&& (!= a 1) (not (< b 2)))
var LowerNot = &registry.Pass{
	Name:     "lower-not",
	Doc:      "push `!` through `&&` and `||`, and into `==` and `!=`",
	From:     ast.IR,
	To:       ast.IR,
	Requires: []*irdefs.Invariant{ast.BooleanConds},
	Breaks:   ast.IR.No(ast.And, ast.Or),
	Run: registry.EachFunc(func(c *registry.Context, d *ast.Decl) bool {
		return d.Root.Rewrite(ast.Not, func(n *ast.Node) *ast.Node { return opposite(c, n.Operand()) })
	}).On(ast.Not),
}

// opposite rewrites n into its negation, or returns nil if that needs a Not around it.
func opposite(c *registry.Context, n *ast.Node) *ast.Node {
	switch {
	case n.Form == ast.Not:
		return n.Operand()
	case n.Form == ast.Bool:
		n.Int ^= 1
	case n.Form == ast.Binary && n.Name == "==":
		n.Name = "!="
	case n.Form == ast.Binary && n.Name == "!=":
		n.Name = "=="
	case n.Form == ast.And:
		return deMorgan(c, n, ast.Or)
	case n.Form == ast.Or:
		return deMorgan(c, n, ast.And)
	case n.Form == ast.Binary:
		c.Remarkf(n.Pos, "the negation of `%s` stays, since an operand may be NaN", n.Name)
		return nil
	default:
		return nil
	}
	return n
}

func deMorgan(c *registry.Context, chain *ast.Node, dual ast.Form) *ast.Node {
	chain.Form = dual
	for i, term := range chain.Kids {
		if chain.Kids[i] = opposite(c, term); chain.Kids[i] == nil {
			chain.Kids[i] = not(term)
		}
	}
	return chain
}
