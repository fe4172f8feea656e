package tree

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/source"
)

// A Program is an [irdefs.Program] in a declared IR: a list of trees.
type Program struct {
	Grammar *Grammar
	Files   *source.Set
	Funcs   []*Func
}

// A Func is an [irdefs.Func]: one tree of a program.
type Func struct {
	Program *Program
	Root    *Node

	lastFresh int // zero until [Func.Fresh] has looked at the names in use
}

// Add appends a tree.
func (p *Program) Add(root *Node) { p.Funcs = append(p.Funcs, &Func{Program: p, Root: root}) }

// IR returns the grammar's IR.
func (p *Program) IR() *irdefs.IR { return p.Grammar.IR }

// Sources returns the files that positions refer to.
func (p *Program) Sources() *source.Set { return p.Files }

// NumFuncs counts the trees.
func (p *Program) NumFuncs() int { return len(p.Funcs) }

// Func returns a tree.
func (p *Program) Func(i int) irdefs.Func { return p.Funcs[i] }

// PrintHeader writes nothing: a program is only its trees.
func (*Program) PrintHeader(*irdefs.Printer) {}

// FuncName returns the name of the root, or else that of its form.
func (f *Func) FuncName() string {
	if g := f.Program.Grammar; g.knows(f.Root) {
		return cmp.Or(f.Root.Name, g.Name(f.Root))
	}
	return ""
}

// Size counts the nodes.
func (f *Func) Size() int { return f.Root.Size() }

// Print writes the text form.
func (f *Func) Print(out *irdefs.Printer) { f.Program.Grammar.Print(out, f.Root) }

// Forms implements [irdefs.FormLister].
func (f *Func) Forms() (forms irdefs.FormSet) {
	f.Root.AddForms(&forms)
	return forms
}

// Fresh returns a name that no node of the tree has, such as "hint_3".
func (f *Func) Fresh(hint string) string {
	if f.lastFresh == 0 {
		f.Root.Walk(func(n *Node) bool {
			_, number := cutNumber(n.Name)
			f.lastFresh = max(f.lastFresh, number)
			return true
		})
	}
	f.lastFresh++
	stem, _ := cutNumber(hint)
	return stem + "_" + strconv.Itoa(f.lastFresh)
}

// cutNumber splits "hint_3". A number that is too long for Fresh to reach is none.
func cutNumber(name string) (stem string, number int) {
	i := strings.LastIndexByte(name, '_')
	if n, err := strconv.ParseUint(name[i+1:], 10, 30); i >= 0 && err == nil {
		return name[:i], int(n)
	}
	return name, 0
}
