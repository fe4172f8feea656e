package desugar

import (
	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/registry"
)

// LowerBoxCalls finds the method of each `B.m(x)` and passes it the implicit
// instance of B. On an ordinary box, one argument too many is the receiver.
// A call that fits no method is left for the runtime to refuse.
//
//	(box-call m (box-ref B) x)
//
// becomes
//
//	(direct B.m (box-ref B) x)
var LowerBoxCalls = &registry.Pass{
	Name:        "lower-box-calls",
	Doc:         "turn `B.m(x)` into a direct call",
	From:        ast.IR,
	To:          ast.IR,
	Requires:    no(ast.Method, ast.Pipe),
	Establishes: no(ast.BoxCall),
	Breaks:      adds(ast.Seq, ast.Direct, ast.Null, ast.Invoke),
	Run:         rewriteWithBoxes(ast.BoxCall, lowerBoxCall),
}

func lowerBoxCall(h *hierarchy, _ *ast.Decl, n *ast.Node) *ast.Node {
	b, args := h.boxes[n.Receiver().Name], n.Args()
	methods := b.methods(n.Name)
	if f := accepting(methods, len(args)); f != nil {
		return callOf(n.Pos, f, n.Kids...)
	}
	if f := taking(methods, len(args)-1); f != nil && !b.Has(ast.Static) {
		return ast.New(ast.Seq, n.Pos, n.Receiver(), callOf(n.Pos, f, args...)) // it is still a use of the box
	}
	return ast.Named(ast.Invoke, n.Pos, n.Name, n.Kids...)
}
