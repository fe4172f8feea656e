package conditions

import (
	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/registry"
)

// LowerOrChainBranching removes `||` with a branch after every term. It can take
// the place of lower-or-chain in any pipeline.
//
//	(|| (== c " ") (== c "\t"))
//
// becomes
//
//	(? (test simple (== c " ")) true (== c "\t"))
var LowerOrChainBranching = &registry.Pass{
	Name:        "lower-or-chain-branching",
	Doc:         "turn `||` into branches",
	From:        ast.IR,
	To:          ast.IR,
	Requires:    []*irdefs.Invariant{ast.BooleanConds},
	Establishes: ast.IR.No(ast.Or),
	Breaks:      ast.IR.No(ast.Ternary, ast.Test, ast.Bool),
	Run: registry.EachFunc(func(_ *registry.Context, d *ast.Decl) bool {
		return d.Root.Rewrite(ast.Or, func(n *ast.Node) *ast.Node { return firstTrue(n.Pos, n.Kids) })
	}).On(ast.Or),
}
