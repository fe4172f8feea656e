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
//
// Copying takes boxes times methods. So if a program inherits very many, each
// class names its ancestors in place of their methods:
//
//	(class C (ancestor P) (field x) (field y))
var FlattenDelegation = &registry.Pass{
	Name:        "flatten-delegation",
	Doc:         "turn boxes into classes that hold what they inherit",
	From:        ast.IR,
	To:          ast.IR,
	Requires:    lifted(ast.BoxRef, ast.BoxCall, ast.FromCall, ast.Construct),
	Establishes: no(ast.Box, ast.Parent, ast.Setup),
	Breaks:      adds(ast.Class, ast.Ancestor),
	Options:     []registry.Option{copyLimit},
	Run:         registry.Module(flattenDelegation).On(ast.Box),
}

var copyLimit = &registry.Setting[int]{
	Name: "copy-limit", Default: 20_000,
	Doc: "the most inherited methods, over all boxes, that are copied; above it, classes look in their ancestors",
}

func flattenDelegation(c *registry.Context, m *ast.Module) bool {
	eachBox(m, addImpliedFields)
	h := newHierarchy(m)
	copying := h.countInherited() <= copyLimit.Get(c)
	defer m.Reindex()
	return eachBox(m, func(d *ast.Decl) bool {
		b := h.boxes[d.Root.Name]
		class := ast.Named(ast.Class, b.Pos, b.Name).With(b.Flags)
		if !copying {
			for _, ancestor := range b.childFirst[1:] {
				class.Kids = append(class.Kids, ast.Named(ast.Ancestor, b.Pos, ancestor.Name))
			}
		}
		class.Kids = append(class.Kids, b.slots()...)
		binds := h.visible(b, func(owner *box) []*ast.Node {
			if copying || owner == b {
				return owner.binds
			}
			return owner.constructors // they overload those of b, so they must be in one list
		})
		for _, member := range append(binds, h.visibleGetters(b)...) {
			class.Kids = append(class.Kids, ast.Named(member.Form, member.Pos, member.Name, member.FuncRef().At(member.Pos)))
		}
		d.Root, d.LastVar = class, 0
		return true
	})
}

// countInherited counts the methods of each box's ancestors.
func (h *hierarchy) countInherited() (count int) {
	for _, b := range h.boxes {
		for _, ancestor := range b.childFirst[1:] {
			count += len(ancestor.binds)
		}
	}
	return count
}

// slots returns the fields of b, each where it is first declared and with the
// flags that it is last given. Those that layout-fields found come last.
func (b *box) slots() (slots []*ast.Node) {
	byName := map[string]*ast.Node{}
	add := func(field *ast.Node) *ast.Node {
		if byName[field.Name] == nil {
			byName[field.Name] = field.At(field.Pos)
			slots = append(slots, byName[field.Name])
		}
		return byName[field.Name]
	}
	for _, ancestor := range b.parentsFirst {
		for _, field := range ancestor.fields {
			add(field).Flags = field.Flags
		}
	}
	for _, ancestor := range b.parentsFirst {
		for _, field := range ancestor.hiddenFields {
			add(field)
		}
	}
	return slots
}
