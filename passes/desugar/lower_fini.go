package desugar

import (
	"slices"

	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/registry"
)

// LowerFini makes each `fini` the cleanup of the statements after it, so the
// last one reached runs first.
//
//	(block a (fini handler) b c)
//
// becomes
//
//	(block a (cleanup (block b c) handler))
var LowerFini = &registry.Pass{
	Name:        "lower-fini",
	Doc:         "turn `fini` into a cleanup of the rest of its block",
	From:        ast.IR,
	To:          ast.IR,
	Establishes: no(ast.Fini),
	Breaks:      append(adds(ast.Cleanup), ast.ExplicitReturns),
	Run: registry.EachFunc(func(_ *registry.Context, d *ast.Decl) bool {
		return d.Root.Contains(ast.Fini) && d.Root.RewriteAll(lowerFinis)
	}).On(ast.Fini),
}

func lowerFinis(scope *ast.Node) (result *ast.Node) {
	for i, fini := range slices.Backward(scope.Kids) {
		if fini.Form == ast.Fini {
			rest := ast.New(scope.Form, scope.Pos, slices.Clone(scope.Kids[i+1:])...)
			scope.Kids, result = append(scope.Kids[:i], ast.New(ast.Cleanup, fini.Pos, rest, fini.Body())), scope
		}
	}
	return result
}
