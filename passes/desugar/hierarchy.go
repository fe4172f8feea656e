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

// methods returns the Funcs that a name means in b. Only constructors have more than one.
func (b *box) methods(name string) []*ast.Node {
	for _, ancestor := range b.childFirst {
		if found := ancestor.own[name]; found != nil {
			return found
		}
	}
	return nil
}

// members returns those of one form in b, or that b inherits and doesn't hide.
func (b *box) members(form ast.Form) []*ast.Node {
	var members []*ast.Node
	owner := map[string]*box{}
	for _, ancestor := range b.childFirst {
		for _, member := range ancestor.Kids {
			if member.Form == form && (owner[member.Name] == nil || owner[member.Name] == ancestor) {
				owner[member.Name] = ancestor
				members = append(members, member)
			}
		}
	}
	return members
}

// initialisers returns the Funcs of the field initialisers of b, then those of
// its birth_once properties.
func (h *hierarchy) initialisers(b *box) []*ast.Node {
	var fields, properties []*ast.Node
	visible := map[*ast.Node]bool{}
	for _, getter := range b.members(ast.Getter) {
		visible[getter] = true
	}
	for _, ancestor := range b.parentsFirst {
		for _, member := range ancestor.Kids {
			if member.Form == ast.Setup && member.Name == ast.SetupFields {
				fields = append(fields, h.funcOf(member))
			} else if member.Has(ast.BirthOnce) && visible[member] {
				properties = append(properties, h.funcOf(member))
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
	})
}
