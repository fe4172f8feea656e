package tree

import (
	"slices"
	"strconv"
)

// Binders returns the node that declares each variable of a well-formed tree. A binder
// maps to itself. The result is empty for an IR without binders.
func (g *Grammar) Binders(root *Node) map[*Node]*Node {
	binders := map[*Node]*Node{}
	g.resolve(root, func(use, binder *Node) { binders[use] = binder })
	return binders
}

// resolve visits each variable with its binder, which is nil if it has none.
func (g *Grammar) resolve(root *Node, visit func(use, binder *Node)) {
	var scopes Scopes[*Node]
	key := func(n *Node) string {
		if g.Shape(n.Form).numbered {
			return n.Name + "\x00" + strconv.FormatInt(n.Int, 10)
		}
		return n.Name
	}
	var walk func(n *Node, sort Sort)
	walk = func(n *Node, sort Sort) {
		if sort == g.binder {
			scopes.Declare(key(n), n)
			visit(n, n)
		} else if g.atomOf(n) >= nameAtom {
			visit(n, scopes.Lookup(key(n)))
		}
		s, mark := g.Shape(n.Form), scopes.Open()
		for k := range n.Kids {
			i := s.InScopeOrder(k)
			walk(n.Kids[i], s.SortOf(i, len(n.Kids)))
		}
		if s.scope {
			scopes.Close(mark)
		}
	}
	if g.binder != 0 {
		walk(root, rootSort)
	}
}

// Scopes maps each name in scope to its innermost declaration. The zero V stands
// for none, and the zero Scopes is empty.
type Scopes[V comparable] struct {
	visible map[string]V
	hidden  []hiddenName[V] // what each declaration in scope hides, innermost last
}

type hiddenName[V any] struct {
	name  string
	value V
}

// Open begins a scope, and returns the mark that ends it.
func (s *Scopes[V]) Open() (mark int) { return len(s.hidden) }

// Close forgets what was declared since mark.
func (s *Scopes[V]) Close(mark int) {
	for _, h := range slices.Backward(s.hidden[mark:]) {
		s.visible[h.name] = h.value
	}
	s.hidden = s.hidden[:mark]
}

// Declare binds a name in the innermost scope, and returns what that hides.
func (s *Scopes[V]) Declare(name string, value V) (hides V) {
	if s.visible == nil {
		s.visible = map[string]V{}
	}
	hides, s.visible[name] = s.visible[name], value
	s.hidden = append(s.hidden, hiddenName[V]{name, hides})
	return hides
}

// Lookup returns what a name is bound to.
func (s *Scopes[V]) Lookup(name string) V { return s.visible[name] }

// Names lists the names in scope, outermost first. A hidden one occurs again.
func (s *Scopes[V]) Names() []string {
	names := make([]string, len(s.hidden))
	for i, h := range s.hidden {
		names[i] = h.name
	}
	return names
}
