package desugar

import (
	"sync"

	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/registry"
)

// A hierarchy says what each box inherits. It is read-only once built.
type hierarchy struct {
	module *ast.Module
	boxes  map[string]*box
}

// A box is one box whose code has been lifted out.
type box struct {
	*ast.Node
	own     map[string][]*ast.Node // the Funcs that it binds to each name
	parents []*box

	// Its own members are listed by kind, so that a box that inherits from it
	// pays only for the kinds that it copies.
	fields, hiddenFields, getters, setups []*ast.Node
	constructors, binds                   []*ast.Node

	// Both orders hold the box and each ancestor once, parents left to right.
	childFirst, parentsFirst []*box

	// initialisers prepare a fresh instance for its constructor.
	initialisers []*ast.Node
}

func newHierarchy(m *ast.Module) *hierarchy {
	h := &hierarchy{m, map[string]*box{}}
	for _, d := range m.Decls {
		if d.Root.Form != ast.Box {
			continue
		}
		b := &box{Node: d.Root, own: make(map[string][]*ast.Node, len(d.Root.Kids))}
		for _, member := range b.Kids {
			h.addMember(b, member)
		}
		h.boxes[b.Name] = b
	}
	for _, b := range h.boxes {
		for _, member := range b.Kids {
			if member.Form == ast.Parent {
				b.parents = append(b.parents, h.boxes[member.Name])
			}
		}
	}
	for _, b := range h.boxes {
		b.childFirst, b.parentsFirst = ast.Lineage(b, func(b *box) []*box { return b.parents })
		b.initialisers = h.initialisers(b)
	}
	return h
}

func (h *hierarchy) addMember(b *box, member *ast.Node) {
	switch member.Form {
	case ast.FieldDecl:
		if member.Has(ast.Hidden) {
			b.hiddenFields = append(b.hiddenFields, member)
		} else {
			b.fields = append(b.fields, member)
		}
	case ast.Getter:
		b.getters = append(b.getters, member)
	case ast.Setup:
		b.setups = append(b.setups, member)
	case ast.Bind:
		b.own[member.Name] = append(b.own[member.Name], h.funcOf(member))
		b.binds = append(b.binds, member)
		if ast.IsConstructor(member.Name) {
			b.constructors = append(b.constructors, member)
		}
	}
}

// funcOf returns the Func of a Bind, Getter or Setup.
func (h *hierarchy) funcOf(member *ast.Node) *ast.Node { return h.module.Lookup(member.FuncRef().Name) }

// methods returns the Funcs that a name means in b, nearest first. Only a
// constructor can have several.
func (b *box) methods(name string) (methods []*ast.Node) {
	for _, ancestor := range b.childFirst {
		if found := ancestor.own[name]; found != nil && !ast.IsConstructor(name) {
			return found[:1]
		}
		methods = append(methods, ancestor.own[name]...)
	}
	return methods
}

// visible returns those Binds or Getters of b and its ancestors that no nearer
// one hides. Members says which ones to consider.
func (h *hierarchy) visible(b *box, members func(*box) []*ast.Node) (visible []*ast.Node) {
	type signature struct {
		name  string
		arity int // of a constructor only
	}
	taken := map[signature]bool{}
	for _, ancestor := range b.childFirst {
		for _, member := range members(ancestor) {
			s := signature{name: member.Name}
			if ast.IsConstructor(s.name) {
				s.arity = h.funcOf(member).Arity()
			}
			if !taken[s] {
				taken[s], visible = true, append(visible, member)
			}
		}
	}
	return visible
}

func (h *hierarchy) visibleGetters(b *box) []*ast.Node {
	return h.visible(b, func(b *box) []*ast.Node { return b.getters })
}

// initialisers returns the Funcs of the field initialisers of b, then those of
// its birth_once properties.
func (h *hierarchy) initialisers(b *box) []*ast.Node {
	var fields, properties []*ast.Node
	getters := map[string]*ast.Node{}
	for _, getter := range h.visibleGetters(b) {
		getters[getter.Name] = getter
	}
	for _, ancestor := range b.parentsFirst {
		for _, setup := range ancestor.setups {
			if setup.Name == ast.SetupFields {
				fields = append(fields, h.funcOf(setup))
			}
		}
		for _, getter := range ancestor.getters {
			if getter.Has(ast.BirthOnce) {
				properties = append(properties, h.funcOf(getters[getter.Name]))
			}
		}
	}
	return append(fields, properties...)
}

// taking returns the first method with this many parameters besides `me`, or nil.
func taking(methods []*ast.Node, count int) *ast.Node {
	for _, f := range methods {
		if f.Arity() == count+1 {
			return f
		}
	}
	return nil
}

// accepting is like taking, but settles for one parameter more.
func accepting(methods []*ast.Node, count int) *ast.Node {
	if f := taking(methods, count); f != nil {
		return f
	}
	return taking(methods, count+1)
}

// rewriteWithBoxes makes the body of a pass that rewrites each node of one form
// and needs the hierarchy.
func rewriteWithBoxes(form ast.Form, rewrite func(*hierarchy, *ast.Decl, *ast.Node) *ast.Node) registry.Body {
	return registry.Module(func(c *registry.Context, m *ast.Module) bool {
		boxes := sync.OnceValue(func() *hierarchy { return newHierarchy(m) })
		return eachDecl(c, m, func(d *ast.Decl) bool {
			return d.Root.Rewrite(form, func(n *ast.Node) *ast.Node { return rewrite(boxes(), d, n) })
		})
	}).On(form)
}
