package desugar

import (
	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/registry"
)

// LowerFor turns a range into a loop over a counter that the body cannot touch.
// The counter steps at the end of the body, and before each `continue`.
//
//	(for i a b body)
//
// becomes
//
//	(block
//	  (local next.1 (builtin range-bound a))
//	  (local end.2 (builtin range-bound b))
//	  (loop (< next.1 end.2)
//	    (block
//	      (local current.3 next.1)
//	      (local i current.3)
//	      body
//	      (= next.1 (+ current.3 1)))))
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
	s, pos, body := replacing(d, n), n.Pos, n.Body()
	from, to := n.Bounds()
	next := s.temp("next", rangeBound(from))
	end := s.temp("end", rangeBound(to))

	// A pass may step twice, if a cleanup fails on the way to a continue and the
	// body catches that. Counting from current makes it harmless.
	pass := replacing(d, n)
	current := pass.temp("current", next())
	step := func() *ast.Node {
		return assign(pos, next(), ast.Named(ast.Binary, pos, "+", current(), integer(pos, 1)))
	}
	stepBeforeContinues(body, step)
	return s.finish(ast.New(ast.Loop, pos,
		ast.Named(ast.Binary, pos, "<", next(), end()),
		pass.finish(local(n.Binder(), current()), body, step())))
}

func rangeBound(bound *ast.Node) *ast.Node {
	if bound.Form == ast.Int {
		return bound
	}
	return builtinCall(bound.Pos, "range-bound", bound)
}

// stepBeforeContinues visits each Continue below n that is for the loop around n.
func stepBeforeContinues(n *ast.Node, step func() *ast.Node) {
	for i, kid := range n.Kids {
		switch kid.Form {
		case ast.Continue:
			n.Kids[i] = block(kid.Pos, step(), kid)
		case ast.Loop, ast.While:
			stepBeforeContinues(kid.Cond(), step)
		default:
			stepBeforeContinues(kid, step)
		}
	}
}
