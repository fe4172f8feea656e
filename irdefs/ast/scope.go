package ast

import "github.com/hkc/hkc/irdefs/tree"

// The rules of scope are in the grammar. A walk that follows variables visits
// children by [Node.InScopeOrder], declares each one that [Node.Binds], and
// closes a scope after a node that [Node.IsScope].

// IsScope reports whether the variables declared within n end with it.
func (n *Node) IsScope() bool { return n.shape().IsScope() }

// InScopeOrder returns the index of the child that comes k-th for scoping. That
// is k, except that a binder follows what must not see it: the value of a Local,
// the bounds of a For, and the collection of a ForEach.
func (n *Node) InScopeOrder(k int) int { return n.shape().InScopeOrder(k) }

// Binds reports whether child i of n declares a variable.
func (n *Node) Binds(i int) bool { return n.shape().SortOf(i, len(n.Kids)) == binder }

// Scopes maps each name in scope to its innermost declaration.
type Scopes[V comparable] = tree.Scopes[V]
