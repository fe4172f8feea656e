package desugar

import (
	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/registry"
)

// LowerCoalesce turns `??` into a test for null before each further operand. A
// long chain stays flat.
//
//	(?? a b)
//
// becomes
//
//	(seq
//	  (local value.1 a)
//	  (if (== value.1 null) (block (= value.1 b)))
//	  value.1)
var LowerCoalesce = &registry.Pass{
	Name:        "lower-coalesce",
	Doc:         "turn `a ?? b` into a test for null",
	From:        ast.IR,
	To:          ast.IR,
	Establishes: no(ast.Coalesce),
	Breaks:      adds(ast.Seq, ast.Local, ast.Var, ast.If, ast.Binary, ast.Null, ast.Block, ast.Assign),
	Run:         rewriteEach(ast.Coalesce, lowerCoalesce),
}

func lowerCoalesce(d *ast.Decl, n *ast.Node) *ast.Node {
	s := replacing(d, n)
	first, rest := n.Split()
	value := s.temp("value", first)
	for _, operand := range rest {
		s.add(when(n.Pos, isNull(n.Pos, value()), assign(n.Pos, value(), operand)))
	}
	return s.yield(value())
}
