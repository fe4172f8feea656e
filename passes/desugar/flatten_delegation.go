package desugar

import (
	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/registry"
)

// FlattenDelegation turns each box into a class that lists all that it
// inherits: its parents' fields first, and its own methods before theirs.
//
//	(box P (field x) (bind m (func-ref P.m)))
//	(box C (parent P) (field y))
//
// becomes
//
//	(class P (field x) (bind m (func-ref P.m)))
//	(class C (field x) (field y) (bind m (func-ref P.m)))
var FlattenDelegation = &registry.Pass{
	Name:        "flatten-delegation",
	Doc:         "turn boxes into classes that hold what they inherit",
	From:        ast.IR,
	To:          ast.IR,
	Requires:    lifted(ast.BoxRef, ast.BoxCall, ast.FromCall, ast.Construct),
	Establishes: no(ast.Box, ast.Parent, ast.Setup),
	Breaks:      adds(ast.Class),
	Run:         registry.Module(flattenDelegation).On(ast.Box),
}

func flattenDelegation(_ *registry.Context, m *ast.Module) bool {
	h := newHierarchy(m)
	defer m.Reindex()
	return eachBox(m, func(d *ast.Decl) bool {
		b := h.boxes[d.Root.Name]
		class := ast.Named(ast.Class, b.Pos, b.Name, b.slots()...).With(b.Flags)
		for _, member := range append(h.visible(b, ast.Bind), h.visible(b, ast.Getter)...) {
			class.Kids = append(class.Kids, ast.Named(member.Form, member.Pos, member.Name, member.Kids[0].At(member.Pos)))
		}
		d.Root, d.LastVar = class, 0
		return true
	})
}

// slots returns the fields of b, each where it is first declared and with the
// flags that it is last given. Those that layout-fields found change neither.
func (b *box) slots() (slots []*ast.Node) {
	byName := map[string]*ast.Node{}
	for _, hidden := range [...]bool{false, true} {
		for _, ancestor := range b.parentsFirst {
			for _, field := range ancestor.Kids {
				if field.Form != ast.FieldDecl || field.Has(ast.Hidden) != hidden {
					continue
				}
				if byName[field.Name] == nil {
					byName[field.Name] = field.At(field.Pos)
					slots = append(slots, byName[field.Name])
				}
				if !hidden {
					byName[field.Name].Flags = field.Flags
				}
			}
		}
	}
	return slots
}
