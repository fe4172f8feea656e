package ast

import (
	"strconv"
	"sync"
	"sync/atomic"

	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/source"
)

// A Module is a whole program: every file of it, already linked. Boxes, enums,
// functions and globals have names that are unique in the module; where two
// files declare the same one, the later has a suffix such as "#2".
type Module struct {
	Files *source.Set
	Decls []*Decl

	index    atomic.Pointer[index]
	indexing sync.Mutex
}

// A Decl is a top-level declaration.
type Decl struct {
	Module *Module
	Root   *Node

	// LastVar is the highest variable number in use below Root.
	LastVar int64

	// HasImpliedFields notes that a box already lists its [Module.ImpliedFields],
	// which saves searching its code again.
	HasImpliedFields bool
}

// IR returns [IR].
func (*Module) IR() *irdefs.IR { return IR }

// Sources returns the files that positions refer to.
func (m *Module) Sources() *source.Set { return m.Files }

// NumFuncs counts the declarations.
func (m *Module) NumFuncs() int { return len(m.Decls) }

// Func returns a declaration.
func (m *Module) Func(i int) irdefs.Func { return m.Decls[i] }

// PrintHeader writes nothing: a module is only its declarations.
func (*Module) PrintHeader(*irdefs.Printer) {}

// FuncName returns the name that d declares.
func (d *Decl) FuncName() string {
	if d.Root == nil {
		return ""
	}
	return d.Root.Name
}

// An index finds declarations by name.
type index struct {
	roots    map[string]*Node
	suffixes map[string]int // the last that Add gave to each name

	// These two let the checker do without a lookup for each declaration.
	decls    []listing
	repeated []*Node // those whose name was taken
}

// A listing is a declaration as it was when it was indexed.
type listing struct {
	root *Node
	name string
}

func (x *index) add(root *Node) {
	if root == nil {
		x.decls = append(x.decls, listing{})
		return
	}
	x.decls = append(x.decls, listing{root, root.Name})
	x.declare(root)
	if root.Form == Enum {
		for _, variant := range root.Kids {
			x.declare(variant)
		}
	}
}

func (x *index) declare(n *Node) {
	switch {
	case n == nil:
	case x.roots[n.Name] == nil:
		x.roots[n.Name] = n
	default:
		x.repeated = append(x.repeated, n)
	}
}

func (m *Module) currentIndex() *index {
	if x := m.index.Load(); x != nil && len(x.decls) == len(m.Decls) {
		return x
	}
	m.indexing.Lock()
	defer m.indexing.Unlock()
	x := m.index.Load()
	if x == nil || len(x.decls) != len(m.Decls) {
		x = &index{roots: make(map[string]*Node, len(m.Decls)), suffixes: map[string]int{}}
		for _, d := range m.Decls {
			x.add(d.Root)
		}
		m.index.Store(x)
	}
	return x
}

// Lookup returns the root of the declaration with this name, or the variant,
// or nil. It is safe for concurrent use.
func (m *Module) Lookup(name string) *Node { return m.currentIndex().roots[name] }

// Add appends a declaration. If the name of root is taken, it gains a suffix.
func (m *Module) Add(root *Node) *Decl {
	x := m.currentIndex()
	for name := root.Name; x.roots[root.Name] != nil; {
		x.suffixes[name] = max(x.suffixes[name], 1) + 1
		root.Name = name + "#" + strconv.Itoa(x.suffixes[name])
	}
	d := &Decl{Module: m, Root: root}
	m.Decls = append(m.Decls, d)
	x.add(root)
	return d
}

// Reindex must follow the renaming, replacement or removal of a declaration.
func (m *Module) Reindex() { m.index.Store(nil) }
