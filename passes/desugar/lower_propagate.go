package desugar

import (
	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/registry"
)

// LowerPropagate spells out the early return of the postfix `?`.
//
//	(propagate e)
//
// becomes
//
//	(seq
//	  (local result.1 e)
//	  (if (not (invoke isOk result.1)) (block (return result.1)))
//	  (invoke getValue result.1))
var LowerPropagate = &registry.Pass{
	Name:        "lower-propagate",
	Doc:         "turn `e?` into a test and a return",
	From:        ast.IR,
	To:          ast.IR,
	Establishes: no(ast.Propagate),
	Breaks:      adds(ast.Seq, ast.Local, ast.Var, ast.If, ast.Not, ast.Invoke, ast.Block, ast.Return),
	Run:         rewriteEach(ast.Propagate, lowerPropagate),
}

func lowerPropagate(d *ast.Decl, n *ast.Node) *ast.Node {
	s, pos := replacing(d, n), n.Pos
	result := s.temp("result", n.Operand())
	s.add(when(pos, ast.New(ast.Not, pos, ast.Named(ast.Invoke, pos, "isOk", result())), ast.New(ast.Return, pos, result())))
	return s.yield(ast.Named(ast.Invoke, pos, "getValue", result()))
}
