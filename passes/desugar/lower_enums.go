package desugar

import (
	"slices"

	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/registry"
)

// LowerEnums makes a class of each variant. Its name still tells its enum.
//
//	(enum Opt
//	  (variant Opt::None)
//	  (variant Opt::Some (field 0)))
//
// becomes
//
//	(class Opt::None)
//	(class Opt::Some (field 0))
var LowerEnums = &registry.Pass{
	Name:        "lower-enums",
	Doc:         "turn each variant of an enum into a class",
	From:        ast.IR,
	To:          ast.IR,
	Establishes: no(ast.Enum, ast.Variant),
	Breaks:      adds(ast.Class),
	Requires:    []*irdefs.Invariant{ast.Started}, // or a module of one empty enum would be left with nothing
	Run:         registry.Module(lowerEnums).On(ast.Enum),
}

func lowerEnums(_ *registry.Context, m *ast.Module) bool {
	if !slices.ContainsFunc(m.Decls, func(d *ast.Decl) bool { return d.Root.Form == ast.Enum }) {
		return false
	}
	var decls []*ast.Decl
	for _, d := range m.Decls {
		if d.Root.Form != ast.Enum {
			decls = append(decls, d)
			continue
		}
		for _, variant := range d.Root.Kids {
			decls = append(decls, &ast.Decl{Module: m, Root: ast.Named(ast.Class, variant.Pos, variant.Name, variant.Kids...)})
		}
	}
	m.Decls = decls
	m.Reindex()
	return true
}
