package tree

import "github.com/hkc/hkc/irdefs"

// Walk calls visit on n and then, if it returns true, on each child in turn.
func (n *Node) Walk(visit func(*Node) bool) {
	if visit(n) {
		for _, kid := range n.Kids {
			kid.Walk(visit)
		}
	}
}

// Each calls visit on every node of one form, from n downwards.
func (n *Node) Each(form irdefs.Form, visit func(*Node)) {
	if n.Form == form {
		visit(n)
	}
	for _, kid := range n.Kids {
		if kid.Form == form || len(kid.Kids) > 0 {
			kid.Each(form, visit)
		}
	}
}

// Contains reports whether a node of one form occurs from n downwards.
func (n *Node) Contains(form irdefs.Form) bool {
	if n.Form == form {
		return true
	}
	for _, kid := range n.Kids {
		if kid.Form == form || len(kid.Kids) > 0 && kid.Contains(form) {
			return true
		}
	}
	return false
}

// Rewrite replaces every node of one form below n, innermost first, by what
// rewrite returns for it: a new node, the same one altered, or nil to say that
// it is unchanged. It reports whether anything changed.
func (n *Node) Rewrite(form irdefs.Form, rewrite func(*Node) *Node) (changed bool) {
	for i, kid := range n.Kids {
		if len(kid.Kids) > 0 && kid.Rewrite(form, rewrite) {
			changed = true
		}
		if kid.Form == form {
			if result := rewrite(kid); result != nil {
				n.Kids[i], changed = result, true
			}
		}
	}
	return changed
}

// RewriteAll is [Node.Rewrite] for the nodes of every form.
func (n *Node) RewriteAll(rewrite func(*Node) *Node) (changed bool) {
	for i, kid := range n.Kids {
		if len(kid.Kids) > 0 && kid.RewriteAll(rewrite) {
			changed = true
		}
		if result := rewrite(kid); result != nil {
			n.Kids[i], changed = result, true
		}
	}
	return changed
}
