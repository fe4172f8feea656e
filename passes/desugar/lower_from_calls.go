package desugar

import (
	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/registry"
)

// LowerFromCalls finds the method of each `from P.m(x)` and runs it on `me`.
//
//	(from m (box-ref P) x.2)
//
// becomes
//
//	(direct P.m me.1 x.2)
var LowerFromCalls = &registry.Pass{
	Name:        "lower-from-calls",
	Doc:         "turn `from P.m(x)` into a direct call on `me`",
	From:        ast.IR,
	To:          ast.IR,
	Requires:    lifted(ast.Name, ast.Me, ast.Pipe),
	Establishes: no(ast.FromCall),
	Breaks:      adds(ast.Direct, ast.Null, ast.Fail),
	Run:         rewriteWithBoxes(ast.FromCall, lowerFromCall),
}

func lowerFromCall(h *hierarchy, d *ast.Decl, n *ast.Node) *ast.Node {
	parent, args := h.boxes[n.Receiver().Name], n.Args()
	methods := parent.methods(n.Name)
	switch f := accepting(methods, len(args)); {
	case f != nil:
		me := d.Root.Params()[0].At(n.Pos)
		return callOf(n.Pos, f, append([]*ast.Node{me}, args...)...)
	case methods != nil:
		return ast.Named(ast.Fail, n.Pos, rt.WrongArgumentCount(parent.Name+"."+n.Name, methods[0].Arity()-1, len(args)), args...)
	case n.Name == "birth" && len(args) == 0: // as for `new`, there is nothing to run
		return null(n.Pos)
	default:
		return ast.Named(ast.Fail, n.Pos, rt.UnknownMethod(n.Name, parent.Name), args...)
	}
}
