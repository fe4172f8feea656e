package desugar

import (
	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/registry"
)

// LowerCollections hands array and map literals to the runtime.
//
//	(array 1 (map "k" 2))
//
// becomes
//
//	(builtin array 1 (builtin map "k" 2))
var LowerCollections = &registry.Pass{
	Name:        "lower-collections",
	Doc:         "turn array and map literals into calls of built-ins",
	From:        ast.IR,
	To:          ast.IR,
	Establishes: no(ast.ArrayLit, ast.MapLit),
	Breaks:      adds(ast.Builtin),
	Run: registry.EachFunc(func(_ *registry.Context, d *ast.Decl) bool {
		arrays := d.Root.Rewrite(ast.ArrayLit, func(n *ast.Node) *ast.Node { return builtinCall(n.Pos, "array", n.Kids...) })
		maps := d.Root.Rewrite(ast.MapLit, func(n *ast.Node) *ast.Node { return builtinCall(n.Pos, "map", n.Kids...) })
		return arrays || maps
	}).On(ast.ArrayLit, ast.MapLit),
}
