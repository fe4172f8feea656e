package desugar

import (
	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/irdefs/source"
	"github.com/hkc/hkc/registry"
)

// LowerGlobals has the entry initialise the globals, in source order. An
// initialiser is a function, so that it has a frame in stack traces.
//
//	(global G (call f))
//	(function <start> :entry :hidden (params) body)
//
// becomes
//
//	(global-var G)
//	(function <globals> (params) (call f))
//	(function <start> :entry :hidden (params)
//	  (seq (= (global-ref G) (call <globals>)) body))
var LowerGlobals = &registry.Pass{
	Name:        "lower-globals",
	Doc:         "initialise globals at the start of the entry",
	From:        ast.IR,
	To:          ast.IR,
	Requires:    []*irdefs.Invariant{ast.Started},
	Establishes: no(ast.Global),
	Breaks:      append(adds(ast.GlobalVar, ast.Function, ast.Params, ast.Call, ast.Assign, ast.GlobalRef, ast.Seq), ast.KeptAlive),
	Run:         registry.Module(lowerGlobals).On(ast.Global),
}

func lowerGlobals(_ *registry.Context, m *ast.Module) bool {
	const pos = source.NoPos
	var entry *ast.Node
	var stores []*ast.Node
	for _, d := range m.Decls {
		switch root := d.Root; {
		case root.Has(ast.Entry):
			entry = root
		case root.Form == ast.Global:
			value := root.Value()
			if !value.IsLiteral() {
				initialiser := ast.Named(ast.Function, root.Pos, "<globals>", ast.New(ast.Params, root.Pos), value)
				declare(d, initialiser)
				value = ast.Named(ast.Call, pos, initialiser.Name)
			}
			stores = append(stores, assign(pos, ast.Named(ast.GlobalRef, pos, root.Name), value))
			root.Form, root.Kids, d.LastVar = ast.GlobalVar, nil, 0
		}
	}
	if stores != nil {
		prepend(entry, stores)
	}
	return stores != nil
}
