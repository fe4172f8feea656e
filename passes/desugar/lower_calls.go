package desugar

import (
	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/registry"
)

// LowerCalls settles the argument count of each call of a top-level function.
// One too few passes null; any other mismatch fails if it is reached.
//
//	(call add 1)
//	(call add 1 2 3)
//
// becomes
//
//	(direct add 1 null)
//	(fail "Wrong argument count: add takes 2 arguments, got 3" 1 2 3)
var LowerCalls = &registry.Pass{
	Name:        "lower-calls",
	Doc:         "turn calls of top-level functions into direct calls with the right count",
	From:        ast.IR,
	To:          ast.IR,
	Requires:    no(ast.Function, ast.Pipe),
	Establishes: no(ast.Call),
	Breaks:      adds(ast.Direct, ast.Null, ast.Fail),
	Run:         rewriteEach(ast.Call, lowerCall),
}

func lowerCall(d *ast.Decl, n *ast.Node) *ast.Node {
	f, count := d.Module.Lookup(n.Name), len(n.Kids)
	if count != f.Arity() && count != f.Arity()-1 {
		return ast.Named(ast.Fail, n.Pos, rt.WrongArgumentCount(f.Name, f.Arity(), count), n.Kids...)
	}
	return callOf(n.Pos, f, n.Kids...)
}
