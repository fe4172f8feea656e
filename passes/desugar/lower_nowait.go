package desugar

import (
	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/registry"
)

// LowerNowait stores a finished future, since `nowait` evaluates its value at once.
//
//	(nowait-local f (call g))
//	(nowait f 1)
//
// becomes
//
//	(local f (builtin future (call g)))
//	(= f (builtin future 1))
var LowerNowait = &registry.Pass{
	Name:        "lower-nowait",
	Doc:         "turn `nowait f = e` into a store of a finished future",
	From:        ast.IR,
	To:          ast.IR,
	Establishes: no(ast.Nowait, ast.NowaitLocal),
	Breaks:      append(adds(ast.Local, ast.Assign, ast.Builtin), ast.FixedCaptures),
	Run: registry.EachFunc(func(_ *registry.Context, d *ast.Decl) bool {
		return d.Root.RewriteAll(lowerNowait)
	}).On(ast.Nowait, ast.NowaitLocal),
}

func lowerNowait(n *ast.Node) *ast.Node {
	switch n.Form {
	case ast.Nowait:
		return assign(n.Pos, n.Target(), builtinCall(n.Pos, "future", n.Value()))
	case ast.NowaitLocal:
		return ast.New(ast.Local, n.Pos, n.Binder(), builtinCall(n.Pos, "future", n.Value()))
	}
	return nil
}
