package ast

import (
	"unsafe"

	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/source"
	"github.com/hkc/hkc/irdefs/tree"
)

// A Node has the fields of a [tree.Node], and is a type of its own only to have the
// methods of this package. What follows from the grammar is done by package tree.

// as converts between a type that mentions Node and the same type with tree.Node. That is
// sound because the two have one layout, which a test checks field by field.
func as[To, From any](x From) To { return *(*To)(unsafe.Pointer(&x)) }

func (n *Node) tree() *tree.Node { return (*tree.Node)(unsafe.Pointer(n)) }

// Walk calls visit on n and then, if it returns true, on each child in turn.
func (n *Node) Walk(visit func(*Node) bool) { n.tree().Walk(as[func(*tree.Node) bool](visit)) }

// Each calls visit on every node of one form, from n downwards.
func (n *Node) Each(form Form, visit func(*Node)) { n.tree().Each(form, as[func(*tree.Node)](visit)) }

// Contains reports whether a node of one form occurs from n downwards.
func (n *Node) Contains(form Form) bool { return n.tree().Contains(form) }

// Rewrite replaces every node of one form below n, innermost first, by what
// rewrite returns for it: a new node, the same one altered, or nil to say that
// it is unchanged. It reports whether anything changed.
func (n *Node) Rewrite(form Form, rewrite func(*Node) *Node) (changed bool) {
	return n.tree().Rewrite(form, as[func(*tree.Node) *tree.Node](rewrite))
}

// RewriteAll is [Node.Rewrite] for the nodes of every form.
func (n *Node) RewriteAll(rewrite func(*Node) *Node) (changed bool) {
	return n.tree().RewriteAll(as[func(*tree.Node) *tree.Node](rewrite))
}

// Clone returns a deep copy of n.
func (n *Node) Clone() *Node { return as[*Node](n.tree().Clone()) }

// String returns the start of the text form of n, on one line. It copes with a
// broken tree.
func (n *Node) String() string { return grammar.Brief(n.tree()) }

// String spells the flags as the text form does, with a space before each.
func (f Flags) String() string { return grammar.SpellFlags(tree.Flags(f)) }

// Print writes d as an S-expression, with a line for each member, statement
// and arm.
func (d *Decl) Print(out *irdefs.Printer) { grammar.Print(out, d.Root.tree()) }

// Size counts the nodes of d.
func (d *Decl) Size() int { return d.Root.tree().Size() }

// Forms implements [irdefs.FormLister].
func (d *Decl) Forms() (forms irdefs.FormSet) {
	d.Root.tree().AddForms(&forms)
	return forms
}

// newModule makes a module of parsed text.
func newModule(p *tree.Program) (_ irdefs.Program, err error) {
	m := &Module{Files: p.Files}
	for _, f := range p.Funcs {
		d := &Decl{Module: m, Root: as[*Node](f.Root)}
		d.Root.Each(Var, func(v *Node) {
			// Tables are indexed by these numbers, so they must be in proportion to the text.
			if err == nil && v.Int > 1000 && v.Int > int64(len(p.Files.Position(v.Pos).File.Text)) {
				err = source.Diagnostics{p.Files.Errorf(v.Pos, "the variable number %d is too high for a file of this size", v.Int)}
			}
			d.LastVar = max(d.LastVar, v.Int)
		})
		m.Decls = append(m.Decls, d)
	}
	if err != nil {
		return nil, err
	}
	return m, nil
}
