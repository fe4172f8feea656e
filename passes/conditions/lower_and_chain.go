package conditions

import (
	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/registry"
)

// LowerAndChain removes `&&` as lower-or-chain does `||`: flat for a run of terms
// that are pure and cannot fail, and with a short circuit for the rest.
//
//	(&& (< i n) (!= c " ") (!= c "\t"))
//
// becomes
//
//	(? (test simple (< i n)) (all-of (!= c " ") (!= c "\t")) false)
var LowerAndChain = &registry.Pass{
	Name:        "lower-and-chain",
	Doc:         "turn `&&` into a flat `and` where that is safe, and branches elsewhere",
	From:        ast.IR,
	To:          ast.IR,
	Requires:    []*irdefs.Invariant{ast.BooleanConds},
	Establishes: ast.IR.No(ast.And),
	Breaks:      ast.IR.No(ast.AllOf, ast.Ternary, ast.Test, ast.Not, ast.Bool),
	Run: registry.EachFunc(func(c *registry.Context, d *ast.Decl) bool {
		return d.Root.Rewrite(ast.And, func(n *ast.Node) *ast.Node {
			return firstFalse(n.Pos, gather(c, n, "&&", ast.AllOf))
		})
	}).On(ast.And),
}
