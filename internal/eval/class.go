package eval

import (
	"slices"
	"strings"

	"github.com/hkc/hkc/internal/rt"
	"github.com/hkc/hkc/irdefs/ast"
)

// A class is a Box, a Class or a Variant.
type class struct {
	id      int
	node    *ast.Node
	lineage []*ast.Node // the box and its ancestors, parents first
	started bool        // whether its implicit instance has been initialised
}

func (m *machine) declareClasses() (classes []rt.Class) {
	declare := func(n *ast.Node) {
		c := &class{id: len(classes), node: n}
		m.classes[n.Name], classes = c, append(classes, m.describe(c))
	}
	for _, d := range m.module.Decls {
		switch d.Root.Form {
		case ast.Box, ast.Class:
			declare(d.Root)
		case ast.Enum:
			for _, variant := range d.Root.Kids {
				declare(variant)
			}
		}
	}
	return classes
}

// describe lays out a class. Fields come parents first. Methods and properties
// come child first, and the first of a name hides the rest.
func (m *machine) describe(c *class) rt.Class {
	described := rt.Class{Name: c.node.Name, Open: true}
	if enum, _, isVariant := strings.Cut(c.node.Name, "::"); isVariant {
		described.Enum, described.Open = enum, false
	}
	seen := map[*ast.Node]bool{}
	var visit func(box *ast.Node)
	visit = func(box *ast.Node) {
		seen[box] = true
		m.addMethods(&described, box)
		for _, member := range box.Kids {
			if member.Form == ast.Parent && !seen[m.module.Lookup(member.Name)] {
				visit(m.module.Lookup(member.Name))
			}
		}
		addSlots(&described, box)
		c.lineage = append(c.lineage, box)
	}
	visit(c.node)
	return described
}

func (m *machine) addMethods(c *rt.Class, box *ast.Node) {
	for _, member := range box.Kids {
		method := rt.Method{Name: member.Name}
		switch member.Form {
		case ast.Method:
			method.Func, method.Arity = m.number(member, box.Name+"."+member.Name), member.Arity()
		case ast.Property:
			method.Func = m.number(member, box.Name+"."+member.Name)
		case ast.Bind, ast.Getter:
			method.Func = m.named(member.Kids[0].Name)
			method.Arity = m.functions[method.Func].node.Arity() - 1
		default:
			continue
		}
		list := &c.Methods
		if member.Form == ast.Property || member.Form == ast.Getter {
			list = &c.Getters
		}
		if !slices.ContainsFunc(*list, func(earlier rt.Method) bool { return hides(earlier, method) }) {
			*list = append(*list, method)
		}
	}
}

func hides(a, b rt.Method) bool {
	return a.Name == b.Name && (a.Arity == b.Arity || !isConstructor(a.Name))
}

func isConstructor(name string) bool { return name == "birth" || name == "pack" || name == "init" }

func addSlots(c *rt.Class, box *ast.Node) {
	for _, member := range box.Kids {
		if member.Form != ast.FieldDecl {
			continue
		}
		slot := rt.Slot{Name: member.Name, Public: member.Has(ast.Public), Weak: member.Has(ast.Weak)}
		if i := slices.IndexFunc(c.Slots, func(s rt.Slot) bool { return s.Name == slot.Name }); i >= 0 {
			c.Slots[i] = slot
		} else {
			c.Slots = append(c.Slots, slot)
		}
	}
}
