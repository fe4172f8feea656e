package conditions

import (
	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/registry"
)

// LowerOrChain removes `||`. A run of terms that are pure and cannot fail is
// evaluated whole, with no branch between them; any other term keeps its short
// circuit, as the second of `x == 0 || 10 / x > 1` must.
//
//	(|| (== c " ") (== c "\t") (> (/ 10 x) 1))
//
// becomes
//
//	(? (test complex (any-of (== c " ") (== c "\t"))) true
//	   (> (/ 10 x) 1))
var LowerOrChain = &registry.Pass{
	Name:        "lower-or-chain",
	Doc:         "turn `||` into a flat `or` where that is safe, and branches elsewhere",
	From:        ast.IR,
	To:          ast.IR,
	Requires:    []*irdefs.Invariant{ast.BooleanConds},
	Establishes: ast.IR.No(ast.Or),
	Breaks:      ast.IR.No(ast.AnyOf, ast.Ternary, ast.Test, ast.Bool),
	Run: registry.EachFunc(func(c *registry.Context, d *ast.Decl) bool {
		return d.Root.Rewrite(ast.Or, func(n *ast.Node) *ast.Node {
			return firstTrue(n.Pos, gather(c, n, "||", ast.AnyOf))
		})
	}).On(ast.Or),
}
