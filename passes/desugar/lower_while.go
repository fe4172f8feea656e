package desugar

import (
	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/registry"
)

// LowerWhile leaves one way to write a loop.
//
//	(while (< i n) body)
//
// becomes
//
//	(loop (< i n) body)
var LowerWhile = &registry.Pass{
	Name:        "lower-while",
	Doc:         "turn `while` into `loop`",
	From:        ast.IR,
	To:          ast.IR,
	Establishes: no(ast.While),
	Breaks:      adds(ast.Loop),
	Run: rewriteEach(ast.While, func(_ *ast.Decl, n *ast.Node) *ast.Node {
		return ast.New(ast.Loop, n.Pos, n.Kids...)
	}),
}
