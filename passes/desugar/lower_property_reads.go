package desugar

import (
	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/registry"
)

// LowerPropertyReads sets apart the reads that may run a getter, so that the
// optimiser can take every other `x.f` for a plain load. If some box has a
// property `area`,
//
//	(+ (. area s) (. width s))
//
// becomes
//
//	(+ (get-prop area s) (. width s))
var LowerPropertyReads = &registry.Pass{
	Name:        "lower-property-reads",
	Doc:         "mark the field reads that may run a getter",
	From:        ast.IR,
	To:          ast.IR,
	Requires:    no(ast.Update, ast.Property),
	Establishes: []*irdefs.Invariant{ast.PropertiesRead},
	Breaks:      adds(ast.GetProp),
	Run:         registry.Module(lowerPropertyReads).On(ast.Property, ast.Getter),
}

func lowerPropertyReads(c *registry.Context, m *ast.Module) bool {
	properties := m.Properties()
	return len(properties) > 0 && eachDecl(c, m, func(d *ast.Decl) (changed bool) {
		d.Root.EachFieldRead(func(n *ast.Node) {
			if properties[n.Name] {
				n.Form, changed = ast.GetProp, true
			}
		})
		return changed
	})
}
