package tree

import (
	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/source"
)

// A Node is a node of any form. No node has two parents.
type Node struct {
	Form  irdefs.Form
	Flags Flags
	Pos   source.Pos
	Name  string // a name, an operator or the text of a string
	Int   int64  // an integer, 1 for true, or the bits of a float
	Kids  []*Node
}

// Flags are the modifiers of a node, a bit for each flag of its grammar.
type Flags uint16

// Clone returns a deep copy of n.
func (n *Node) Clone() *Node {
	clone := *n
	clone.Kids = nil
	for _, kid := range n.Kids {
		clone.Kids = append(clone.Kids, kid.Clone())
	}
	return &clone
}

// Size counts the nodes from n downwards.
func (n *Node) Size() int {
	size := 1
	for _, kid := range n.Kids {
		size += kid.Size()
	}
	return size
}

// AddForms adds to a set the forms that occur from n downwards.
func (n *Node) AddForms(forms *irdefs.FormSet) {
	forms.Add(n.Form)
	for _, kid := range n.Kids {
		kid.AddForms(forms)
	}
}
