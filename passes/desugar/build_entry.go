package desugar

import (
	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/irdefs/source"
	"github.com/hkc/hkc/registry"
)

// BuildEntry gives the program one way in, whichever of the three kinds of
// entry it was written with. The first parameter of main gets the arguments.
//
//	(box Main :static
//	  (method main :entry (params args) body))
//
// becomes
//
//	(box Main :static
//	  (method main (params args) body))
//	(function <start> :entry :hidden (params)
//	  (box-call main (box-ref Main) (builtin args)))
var BuildEntry = &registry.Pass{
	Name:        "build-entry",
	Doc:         "add a hidden function that calls the program's entry",
	From:        ast.IR,
	To:          ast.IR,
	Establishes: []*irdefs.Invariant{ast.Started},
	Breaks:      adds(ast.Function, ast.Params, ast.Call, ast.BoxCall, ast.BoxRef, ast.Invoke, ast.Construct, ast.Builtin, ast.Null),
	Run:         registry.Module(buildEntry),
}

func buildEntry(_ *registry.Context, m *ast.Module) bool {
	if m.IsStarted() {
		return false
	}
	start := ast.Named(ast.Function, source.NoPos, "<start>", ast.New(ast.Params, source.NoPos), callEntry(m))
	m.Add(start.With(ast.Entry | ast.Hidden))
	return true
}

// callEntry returns a call of the entry, which ceases to be one.
func callEntry(m *ast.Module) *ast.Node {
	const pos = source.NoPos
	for _, d := range m.Decls {
		root := d.Root
		if root.Has(ast.Entry) {
			return demote(root, ast.Named(ast.Call, pos, root.Name))
		}
		for _, main := range root.Kids {
			switch {
			case !main.Has(ast.Entry):
			case root.Has(ast.Static):
				return demote(main, ast.Named(ast.BoxCall, pos, main.Name, ast.Named(ast.BoxRef, pos, root.Name)))
			default:
				return demote(main, ast.Named(ast.Invoke, pos, main.Name, ast.Named(ast.Construct, pos, root.Name).With(ast.Unborn)))
			}
		}
	}
	return null(pos)
}

// demote takes the flag from the entry, and completes a call of it.
func demote(entry, call *ast.Node) *ast.Node {
	entry.Flags &^= ast.Entry
	for i := range entry.Arity() {
		if i == 0 {
			call.Kids = append(call.Kids, builtinCall(call.Pos, "args"))
		} else {
			call.Kids = append(call.Kids, null(call.Pos))
		}
	}
	return call
}
