package eval

import (
	"slices"
	"strings"

	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/ast"
)

// A class is a Box, a Class or a Variant.
type class struct {
	id      int
	node    *ast.Node
	parents []*class
	own     []rt.Method // a parent's constructors run only when called

	// heritable holds the members that a child lays out again: all but the
	// ordinary methods, which the runtime finds through [rt.Class.Ancestors].
	heritable []*ast.Node

	lineage []*class // the box and its ancestors, parents first
	started bool     // whether its implicit instance has been initialised
}

// declareClasses returns the classes among some declarations, whose ids follow those so far.
func (m *machine) declareClasses(decls []*ast.Decl) []rt.Class {
	var all []*class
	declare := func(n *ast.Node) {
		m.classes[n.Name] = &class{id: len(m.classes), node: n}
		all = append(all, m.classes[n.Name])
	}
	for _, d := range decls {
		switch d.Root.Form {
		case ast.Box, ast.Class:
			declare(d.Root)
		case ast.Enum:
			for _, variant := range d.Root.Kids {
				declare(variant)
			}
		}
	}
	for _, c := range all {
		for _, member := range c.node.Kids {
			isMethod := member.Form == ast.Method || member.Form == ast.Bind
			if member.Form == ast.Parent {
				c.parents = append(c.parents, m.classes[member.Name])
			} else if !isMethod || slices.Contains(constructors[:], member.Name) {
				c.heritable = append(c.heritable, member)
			}
		}
		if c.node.Form == ast.Box {
			c.heritable = append(c.heritable, m.module.ImpliedFields(c.node)...)
		}
	}
	classes := make([]rt.Class, len(all))
	for id, c := range all {
		classes[id] = m.describe(c)
	}
	return classes
}

// A layout is a class as it is put together for rt.
type layout struct {
	rt.Class
	slots   map[string]int
	methods map[signature]bool
}

// Of the members with one signature, the first hides the rest.
type signature struct {
	name   string
	getter bool
	arity  int // of a constructor
}

// describe lays out a class: the fields parents first, the methods and
// properties child first.
func (m *machine) describe(c *class) rt.Class {
	l := &layout{rt.Class{Name: c.node.Name, Open: true}, map[string]int{}, map[signature]bool{}}
	if enum, _, isVariant := strings.Cut(c.node.Name, "::"); isVariant {
		l.Enum, l.Open = enum, false
	}
	seen := map[*class]bool{}
	var visit func(box *class)
	visit = func(box *class) {
		if seen[box] = true; box == c {
			m.addMethods(l, c.node, c.node.Kids)
			c.own = slices.Clone(l.Methods)
		} else {
			m.addMethods(l, box.node, box.heritable)
			l.Ancestors = append(l.Ancestors, box.id)
		}
		for _, parent := range box.parents {
			if !seen[parent] {
				visit(parent)
			}
		}
		c.lineage = append(c.lineage, box)
	}
	visit(c)
	for _, implied := range [...]bool{false, true} {
		for _, box := range c.lineage {
			l.addSlots(box.heritable, implied)
		}
	}
	for _, member := range c.heritable {
		if member.Form == ast.Ancestor {
			l.Ancestors = append(l.Ancestors, m.classes[member.Name].id)
		}
	}
	return l.Class
}

func (m *machine) addMethods(l *layout, box *ast.Node, members []*ast.Node) {
	for _, member := range members {
		method := rt.Method{Name: member.Name}
		switch member.Form {
		case ast.Method:
			method.Func, method.Arity = m.number(member, box.Name+"."+member.Name), member.Arity()
		case ast.Property:
			method.Func = m.number(member, box.Name+"."+member.Name)
		case ast.Bind, ast.Getter:
			method.Func = m.named(member.FuncRef().Name)
			method.Arity = m.functions[method.Func].node.Arity() - 1
		default:
			continue
		}
		l.addMethod(method, member.Form == ast.Property || member.Form == ast.Getter)
	}
}

func (l *layout) addMethod(method rt.Method, getter bool) {
	s := signature{name: method.Name, getter: getter}
	if slices.Contains(constructors[:], method.Name) {
		s.arity = method.Arity
	}
	switch {
	case l.methods[s]:
	case getter:
		l.Getters = append(l.Getters, method)
	default:
		l.Methods = append(l.Methods, method)
	}
	l.methods[s] = true
}

func (l *layout) addSlots(members []*ast.Node, implied bool) {
	for _, member := range members {
		if member.Form != ast.FieldDecl || member.Has(ast.Hidden) != implied {
			continue
		}
		slot := rt.Slot{Name: member.Name, Public: member.Has(ast.Public), Weak: member.Has(ast.Weak)}
		if i, inherited := l.slots[slot.Name]; !inherited {
			l.slots[slot.Name], l.Slots = len(l.Slots), append(l.Slots, slot)
		} else if !implied { // an implied field leaves a declared one as it is
			l.Slots[i] = slot
		}
	}
}
