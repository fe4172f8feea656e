package desugar

import (
	"slices"

	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/registry"
)

// LowerFor turns a range into a loop over a counter that the body cannot touch.
// The counter steps last, unless a `continue` would skip that: then it steps first.
//
//	(for i a b body)
//
// becomes
//
//	(block
//	  (local next.1 (builtin range-bound a))
//	  (local end.2 (builtin range-bound b))
//	  (loop (< next.1 end.2)
//	    (block (local i next.1) body (= next.1 (+ next.1 1)))))
var LowerFor = &registry.Pass{
	Name:        "lower-for",
	Doc:         "turn `for` over a range into `loop`",
	From:        ast.IR,
	To:          ast.IR,
	Establishes: no(ast.For),
	Breaks:      adds(ast.Block, ast.Local, ast.Var, ast.Builtin, ast.Loop, ast.Binary, ast.Assign, ast.Int),
	Run:         rewriteEach(ast.For, lowerFor),
}

func lowerFor(d *ast.Decl, n *ast.Node) *ast.Node {
	s, pos, body := replacing(d, n), n.Pos, n.Kids[3]
	next := s.temp("next", rangeBound(n.Kids[1]))
	end := s.temp("end", rangeBound(n.Kids[2]))
	step := assign(pos, next(), ast.Named(ast.Binary, pos, "+", next(), integer(pos, 1)))

	pass := block(body.Pos, local(n.Kids[0], next()), body, step)
	if continues(body) {
		pass.Kids[1], pass.Kids[2] = step, body
	}
	return s.finish(ast.New(ast.Loop, pos, ast.Named(ast.Binary, pos, "<", next(), end()), pass))
}

func rangeBound(bound *ast.Node) *ast.Node {
	if bound.Form == ast.Int {
		return bound
	}
	return builtin(bound.Pos, "range-bound", bound)
}

// continues reports whether n has a Continue of the loop around it.
func continues(n *ast.Node) bool {
	if n.Form == ast.Loop || n.Form == ast.While {
		return continues(n.Kids[0])
	}
	return n.Form == ast.Continue || slices.ContainsFunc(n.Kids, continues)
}
