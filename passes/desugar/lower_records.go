package desugar

import (
	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/registry"
)

// LowerRecords puts the fields of a record variant in declared order, after
// evaluating them in the order written.
//
//	(record Shape::Rect (field h a) (field w b))
//
// becomes
//
//	(seq
//	  (local h.1 a)
//	  (local w.2 b)
//	  (make Shape::Rect w.2 h.1))
var LowerRecords = &registry.Pass{
	Name:        "lower-records",
	Doc:         "turn a variant built by field names into one built by position",
	From:        ast.IR,
	To:          ast.IR,
	Establishes: no(ast.MakeRecord),
	Breaks:      adds(ast.Seq, ast.Local, ast.Var, ast.MakeCase),
	Run:         rewriteEach(ast.MakeRecord, lowerRecord),
}

func lowerRecord(d *ast.Decl, n *ast.Node) *ast.Node {
	s, values := replacing(d, n), map[string]*ast.Node{}
	for _, field := range n.Kids {
		values[field.Name] = s.temp(field.Name, field.Value())()
	}
	made := ast.Named(ast.MakeCase, n.Pos, n.Name)
	for _, field := range d.Module.Lookup(n.Name).Kids {
		made.Kids = append(made.Kids, values[field.Name])
	}
	return s.yield(made)
}
