package desugar

import (
	"slices"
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
	own map[string][]*ast.Node // the Funcs that it binds to each name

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
			if member.Form == ast.Bind {
				b.own[member.Name] = append(b.own[member.Name], h.funcOf(member))
			}
		}
		h.boxes[b.Name] = b
	}
	for _, b := range h.boxes {
		h.trace(b, b, map[*box]bool{})
		b.initialisers = h.initialisers(b)
	}
	return h
}

// trace adds ancestor and those above it to the orders of b. Parents may be
// unknown, shared or circular.
func (h *hierarchy) trace(b, ancestor *box, seen map[*box]bool) {
	if ancestor == nil || seen[ancestor] {
		return
	}
	seen[ancestor] = true
	b.childFirst = append(b.childFirst, ancestor)
	for _, member := range ancestor.Kids {
		if member.Form == ast.Parent {
			h.trace(b, h.boxes[member.Name], seen)
		}
	}
	b.parentsFirst = append(b.parentsFirst, ancestor)
}

// funcOf returns the Func of a Bind, Getter or Setup.
func (h *hierarchy) funcOf(member *ast.Node) *ast.Node { return h.module.Lookup(member.Kids[0].Name) }

// methods returns the Funcs that a name means in b, nearest first. Only a
// constructor can have several.
func (b *box) methods(name string) (methods []*ast.Node) {
	for _, ancestor := range b.childFirst {
		if found := ancestor.own[name]; found != nil && !isConstructor(name) {
			return found[:1]
		}
		methods = append(methods, ancestor.own[name]...)
	}
	return methods
}

// visible returns the Binds or Getters of b and its ancestors that no nearer one hides.
func (h *hierarchy) visible(b *box, form ast.Form) (members []*ast.Node) {
	type signature struct {
		name  string
		arity int // of a constructor only
	}
	taken := map[signature]bool{}
	for _, ancestor := range b.childFirst {
		for _, member := range ancestor.Kids {
			if member.Form != form {
				continue
			}
			s := signature{name: member.Name}
			if isConstructor(s.name) {
				s.arity = h.funcOf(member).Arity()
			}
			if !taken[s] {
				taken[s], members = true, append(members, member)
			}
		}
	}
	return members
}

// initialisers returns the Funcs of the field initialisers of b, then those of
// its birth_once properties.
func (h *hierarchy) initialisers(b *box) []*ast.Node {
	var fields, properties []*ast.Node
	getters := map[string]*ast.Node{}
	for _, getter := range h.visible(b, ast.Getter) {
		getters[getter.Name] = getter
	}
	for _, ancestor := range b.parentsFirst {
		for _, member := range ancestor.Kids {
			if member.Form == ast.Setup && member.Name == ast.SetupFields {
				fields = append(fields, h.funcOf(member))
			} else if member.Form == ast.Getter && member.Has(ast.BirthOnce) {
				properties = append(properties, h.funcOf(getters[member.Name]))
			}
		}
	}
	return append(fields, properties...)
}

// constructors are the methods that may be overloaded, in the order that `new` tries them.
var constructors = [...]string{"birth", "pack", "init"}

func isConstructor(name string) bool { return slices.Contains(constructors[:], name) }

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
