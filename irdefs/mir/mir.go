// Package mir is the last IR: basic blocks in SSA form, which the optimiser
// rewrites and the back ends take.
//
//	func @sum(%n.1) {
//	b0:
//	  jump b1
//	b1:
//	  %i.2 = phi [b0: 0], [b2: %4]
//	  %3 = lt %i.2, %n.1
//	  branch %3, b2, b3
//	b2:
//	  %4 = add %i.2, 1
//	  jump b1
//	b3:
//	  ret %i.2
//	}
//
// The inputs of a PHI are kept on the edges that bring them, so there are no
// lists of predecessors to keep in step, and redirecting an edge is a local
// change. The PHIs of a block take their values at the same moment.
//
// Blocks are kept in an order in which each follows its dominators. A loop over
// [Func.Blocks] thus meets every definition before its uses, PHI inputs aside.
// A pass that changes edges calls [Func.Tidy] to restore that order.
package mir

import (
	"iter"

	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/irdefs/source"
)

// The control forms.
const (
	Jump   = op.NumCodes + iota // to Succs[0]
	Branch                      // to Succs[0] if the Bool Arg is true, else to Succs[1], another block
	Ret                         // Arg
	Phi
)

// IR describes mir.
var IR = irdefs.Define(irdefs.IR{
	Name:   "mir",
	Doc:    "basic blocks in SSA form",
	Forms:  op.Forms(nil, "jump", "branch", "ret", "phi"),
	Always: op.Invariants(OrderedBlocks, PhisMatchEdges),
	Parse:  Parse,
})

// The languages of mir.
var (
	// Slotted keeps source variables in slots, and so needs no PHI.
	Slotted = IR.Full("slotted").Derive("slotted", irdefs.Minus(Phi))

	// SSA is what the optimiser is made for.
	SSA = Slotted.Derive("ssa", irdefs.Plus(Phi), irdefs.Minus(op.Load, op.Store))
)

// A Module is a whole program.
type Module struct{ op.Module[*Func] }

// IR returns [IR].
func (*Module) IR() *irdefs.IR { return IR }

// Code yields every instruction of the program, with its function.
func (m *Module) Code(yield func(*op.Func, *op.Instr) bool) {
	for _, f := range m.Funcs {
		for in := range f.Instrs() {
			if !yield(f.Func, in) {
				return
			}
		}
	}
}

// A Func is a function. Blocks[0] is its entry, to which no edge leads.
type Func struct {
	*op.Func
	Blocks []*Block
}

// A Block is PHIs, then instructions, then one transfer of control.
type Block struct {
	ID     int // its place in [Func.Blocks]
	Phis   []op.Value
	Instrs []op.Instr

	Kind  irdefs.Form // Jump, Branch or Ret
	Arg   op.Value
	Pos   source.Pos
	Succs [2]Edge
}

// An Edge leads to a block, and gives a value to each of its PHIs. No two edges
// share an Args slice.
type Edge struct {
	To   *Block
	Args []op.Value
}

// Edges returns the edges that leave b.
func (b *Block) Edges() []Edge {
	switch b.Kind {
	case Jump:
		return b.Succs[:1]
	case Branch:
		return b.Succs[:]
	}
	return nil
}

// SetJump ends b with a jump.
func (b *Block) SetJump(e Edge) { b.Kind, b.Arg, b.Succs = Jump, op.None, [2]Edge{e} }

// SetBranch ends b with a branch.
func (b *Block) SetBranch(cond op.Value, yes, no Edge) {
	b.Kind, b.Arg, b.Succs = Branch, cond, [2]Edge{yes, no}
}

// SetRet ends b with a return.
func (b *Block) SetRet(result op.Value) { b.Kind, b.Arg, b.Succs = Ret, result, [2]Edge{} }

// EndLike ends b as other ends, taking over its edges.
func (b *Block) EndLike(other *Block) {
	b.Kind, b.Arg, b.Pos, b.Succs = other.Kind, other.Arg, other.Pos, other.Succs
}

// Append adds a block at the end, and returns it.
func (f *Func) Append(b *Block) *Block {
	b.ID, f.Blocks = len(f.Blocks), append(f.Blocks, b)
	return b
}

// Size counts PHIs, instructions and transfers.
func (f *Func) Size() int {
	size := 0
	for _, b := range f.Blocks {
		size += len(b.Phis) + len(b.Instrs) + 1
	}
	return size
}

// Instrs yields every instruction, definitions before uses.
func (f *Func) Instrs() iter.Seq[*op.Instr] {
	return func(yield func(*op.Instr) bool) {
		for _, b := range f.Blocks {
			for i := range b.Instrs {
				if !yield(&b.Instrs[i]) {
					return
				}
			}
		}
	}
}

// Operands calls visit with each place in b that reads a value: in its
// instructions, its transfer and its edges.
func (b *Block) Operands(visit func(*op.Value)) {
	for i := range b.Instrs {
		for j := range b.Instrs[i].Args {
			visit(&b.Instrs[i].Args[j])
		}
	}
	if b.Kind != Jump {
		visit(&b.Arg)
	}
	for _, e := range b.Edges() {
		for j := range e.Args {
			visit(&e.Args[j])
		}
	}
}
