package desugar

import (
	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/registry"
)

// LiftFunctions puts top-level functions on the same footing as lifted methods
// and lambdas: all are funcs, which a direct call can name.
//
//	(function twice (params x) body)
//
// becomes
//
//	(func twice (params x) body)
var LiftFunctions = &registry.Pass{
	Name:        "lift-functions",
	Doc:         "turn top-level functions into funcs",
	From:        ast.IR,
	To:          ast.IR,
	Establishes: no(ast.Function),
	Breaks:      adds(ast.Func),
	Run:         registry.Module(liftFunctions).On(ast.Function),
}

func liftFunctions(_ *registry.Context, m *ast.Module) (changed bool) {
	for _, d := range m.Decls {
		if d.Root.Form == ast.Function {
			d.Root.Form, changed = ast.Func, true
		}
	}
	return changed
}
