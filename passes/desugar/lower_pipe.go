package desugar

import (
	"slices"

	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/registry"
)

// LowerPipe makes the left side of `|>` the first argument of the call. It is
// still evaluated first, before the receiver.
//
//	(|> x (invoke m (call f) a))
//
// becomes
//
//	(seq
//	  (local piped.1 x)
//	  (invoke m (call f) piped.1 a))
var LowerPipe = &registry.Pass{
	Name:        "lower-pipe",
	Doc:         "turn `x |> f(a)` into `f(x, a)`",
	From:        ast.IR,
	To:          ast.IR,
	Establishes: no(ast.Pipe),
	Breaks:      adds(ast.Seq, ast.Local, ast.Var),
	Run:         rewriteEach(ast.Pipe, lowerPipe),
}

func lowerPipe(d *ast.Decl, n *ast.Node) *ast.Node {
	s, call := replacing(d, n), n.Right()
	piped := s.temp("piped", n.Left())
	firstArgument := len(call.Kids) - len(call.Args())
	call.Kids = slices.Insert(slices.Clip(call.Kids), firstArgument, piped())
	return s.yield(call)
}
