package desugar

import (
	"strconv"

	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/registry"
)

// LiftMethods moves each method out of its box, so that later passes can work
// on one function at a time. The receiver becomes the first parameter.
//
//	(box A
//	  (method add (params x) body))
//
// becomes
//
//	(box A
//	  (bind add (func-ref A.add)))
//	(func A.add (params (me) x) body)
var LiftMethods = &registry.Pass{
	Name:        "lift-methods",
	Doc:         "turn methods into funcs that take the receiver",
	From:        ast.IR,
	To:          ast.IR,
	Requires:    []*irdefs.Invariant{ast.Started},
	Establishes: no(ast.Method),
	Breaks:      adds(ast.Func, ast.Me, ast.Bind, ast.FuncRef),
	Run: registry.Module(func(_ *registry.Context, m *ast.Module) bool {
		return eachBox(m, liftMethods)
	}),
}

func liftMethods(box *ast.Decl) (changed bool) {
	for i, method := range box.Root.Kids {
		if method.Form != ast.Method {
			continue
		}
		name := method.Name
		if ast.IsConstructor(name) {
			name += "/" + strconv.Itoa(method.Arity())
		}
		ref := liftOut(box, method, name, method.Body(), method.Params()...)
		box.Root.Kids[i], changed = ast.Named(ast.Bind, method.Pos, method.Name, ref), true
	}
	return changed
}
