package ast

import "slices"

// The rules of scope are in the shape table. A walk that follows variables visits
// children by [Node.InScopeOrder], declares each one that [Node.Binds], and
// closes a scope after a node that [Node.IsScope].

// IsScope reports whether the variables declared within n end with it.
func (n *Node) IsScope() bool { return shapes[n.Form].scope }

// InScopeOrder returns the index of the child that comes k-th for scoping. That
// is k, except that a binder follows what must not see it: the value of a Local,
// the bounds of a For, and the collection of a ForEach.
func (n *Node) InScopeOrder(k int) int { return shapes[n.Form].inScopeOrder(k) }

func (s *shape) inScopeOrder(k int) int {
	switch {
	case k > s.before:
		return k
	case k == s.before:
		return 0
	}
	return k + 1
}

// Binds reports whether child i of n declares a variable.
func (n *Node) Binds(i int) bool {
	s := &shapes[n.Form]
	if s.last != 0 && i == len(n.Kids)-1 {
		if _, hasLast := s.fit(len(n.Kids)); hasLast {
			return s.last == binder
		}
	}
	return s.sortOf(i) == binder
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
