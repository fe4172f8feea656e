package desugar

import (
	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/registry"
)

// LowerSet makes every assignment a statement.
//
//	(set x 5)
//
// becomes
//
//	(seq (= x 5) x)
var LowerSet = &registry.Pass{
	Name:        "lower-set",
	Doc:         "turn the expression `(x = e)` into an assignment and a read",
	From:        ast.IR,
	To:          ast.IR,
	Establishes: no(ast.Set),
	Breaks:      adds(ast.Seq, ast.Assign),
	Run: rewriteEach(ast.Set, func(_ *ast.Decl, n *ast.Node) *ast.Node {
		return ast.New(ast.Seq, n.Pos, assign(n.Pos, n.Target(), n.Value()), n.Target().At(n.Pos))
	}),
}
