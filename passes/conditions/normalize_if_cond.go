package conditions

import (
	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/registry"
)

// NormalizeIfCond leaves one place where a value becomes a Bool: `truthy`. It
// wraps the condition of every `if`, loop and ternary in a test, classed simple
// (a variable, a constant, or one comparison of those) or complex, and cancels
// double negations. `!!x` still asks for the truth of x, which may fail.
//
//	(if (< i 10) a (not (not x)) b (== (% i 2) 1) c)
//
// becomes
//
//	(if (test simple (< i 10)) a
//	    (test simple (truthy x)) b
//	    (test complex (== (% i 2) 1)) c)
var NormalizeIfCond = &registry.Pass{
	Name:        "normalize-if-cond",
	Doc:         "classify each condition, make truthiness explicit and cancel negations",
	From:        ast.IR,
	To:          ast.IR,
	Establishes: []*irdefs.Invariant{ast.BooleanConds},
	Breaks:      ast.IR.No(ast.Test, ast.Truthy),
	Run: registry.EachFunc(func(c *registry.Context, d *ast.Decl) bool {
		return d.Root.RewriteAll(func(n *ast.Node) *ast.Node { return normalize(c, n) })
	}),
}

func normalize(c *registry.Context, n *ast.Node) (result *ast.Node) {
	switch n.Form {
	case ast.If, ast.Loop, ast.Ternary:
		for i := 0; i+1 < len(n.Kids); i += 2 {
			if n.Kids[i].Form != ast.Test {
				n.Kids[i], result = test(asBool(n.Kids[i])), n
				if c.WantsRemarks() {
					c.Remarkf(n.Kids[i].Pos, "the condition is %s", n.Kids[i].Name)
				}
			}
		}
	case ast.Not, ast.And, ast.Or, ast.Test, ast.AnyOf, ast.AllOf:
		if n.Form == ast.Not && n.Operand().Form == ast.Not {
			c.Remarkf(n.Pos, "two negations cancel")
			return n.Operand().Operand()
		}
		for i, operand := range n.Kids {
			if !operand.IsBool() {
				n.Kids[i], result = asBool(operand), n
			}
		}
	}
	return result
}

func asBool(n *ast.Node) *ast.Node {
	if n.IsBool() {
		return n
	}
	return ast.New(ast.Truthy, n.Pos, n)
}
