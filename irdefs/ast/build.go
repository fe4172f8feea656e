package ast

import "github.com/hkc/hkc/irdefs/source"

// New returns a node with children.
func New(form Form, pos source.Pos, kids ...*Node) *Node {
	return &Node{Form: form, Pos: pos, Kids: kids}
}

// Named returns a node with a name and children.
func Named(form Form, pos source.Pos, name string, kids ...*Node) *Node {
	return &Node{Form: form, Pos: pos, Name: name, Kids: kids}
}

// Numbered returns a node with a number and children, such as an Int or a Payload.
func Numbered(form Form, pos source.Pos, number int, kids ...*Node) *Node {
	return &Node{Form: form, Pos: pos, Int: int64(number), Kids: kids}
}

// NewBool returns the literal true or false.
func NewBool(pos source.Pos, value bool) *Node {
	if value {
		return Numbered(Bool, pos, 1)
	}
	return Numbered(Bool, pos, 0)
}

// With adds flags to n and returns it.
func (n *Node) With(flags Flags) *Node {
	n.Flags |= flags
	return n
}

// Has reports whether n has any of the flags.
func (n *Node) Has(flags Flags) bool { return n.Flags&flags != 0 }

// At returns a copy of a childless node, at another position. It is how a pass
// mentions a variable once more.
func (n *Node) At(pos source.Pos) *Node {
	return &Node{Form: n.Form, Pos: pos, Name: n.Name, Int: n.Int}
}

// NewVar returns a binder for a new variable of d. The name is for people.
func (d *Decl) NewVar(pos source.Pos, name string) *Node {
	d.LastVar++
	return &Node{Form: Var, Pos: pos, Name: name, Int: d.LastVar}
}

// Adopt gives every variable in n, which comes from another declaration, a new
// number in d.
func (d *Decl) Adopt(n *Node) {
	numbers := map[int64]int64{}
	n.Each(Var, func(v *Node) {
		if numbers[v.Int] == 0 {
			d.LastVar++
			numbers[v.Int] = d.LastVar
		}
		v.Int = numbers[v.Int]
	})
}
