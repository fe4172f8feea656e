// Package lir is the low IR: SSA over machine words, floats and references. Machine
// code and Go source are both made from it.
//
//	func @next(%x.1:int|null) gives(int) {
//	b0(%x.1:ref, %x.2:word):
//	  %3:bool = same %x.1, tag.int
//	  check %3 else add(int|null, int):int readonly %x.1, %x.2, tag.int, 1
//	  %4:word = add %x.2, 1
//	  ret %4
//	}
//
// A Hakorune value is a [Pair] of a reference and a payload, as in the runtime. A
// half that the value's type decides is a constant, so boxing and unboxing are not
// operations: a proven Integer is the pair (tag.int, word).
//
// Whatever mir can do, the instruction `runtime` can ask the runtime to do. The
// passes of package lower put fast paths in front of those calls, and none of them
// is needed for correctness. A `check` is the edge for failure: when its condition
// is false it calls the runtime, which raises the error.
//
// [Machine] is the same data after instruction selection. It has a few more
// instructions, and the register allocator adds a [Location] to each operand.
//
// Blocks take parameters in place of PHIs. As in mir, each block follows its
// dominators, and a pass that changes edges calls [Func.Tidy] to restore that.
package lir

import (
	"iter"

	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/irdefs/source"
)

// The two IRs of this package.
var (
	IR = irdefs.Define(irdefs.IR{
		Name:   "lir",
		Doc:    "SSA over machine words, floats and references",
		Forms:  forms(false),
		Always: always,
	})
	Machine = irdefs.Define(irdefs.IR{
		Name:   "mach",
		Doc:    "the instructions of one processor",
		Forms:  forms(true),
		Always: always,
	})
)

// The parsers refer to the IRs, so they cannot be part of their declarations.
func init() { IR.Parse, Machine.Parse = parser(IR), parser(Machine) }

// A Module is some or all of the functions of a program.
type Module struct {
	*Linkage
	Funcs []*Func

	// Target is the processor that instructions were selected for. It is nil in [IR].
	Target *Target
}

// IR returns [IR], or [Machine] if the module has a target.
func (m *Module) IR() *irdefs.IR {
	if m.Target != nil {
		return Machine
	}
	return IR
}

// NumFuncs returns the number of functions.
func (m *Module) NumFuncs() int { return len(m.Funcs) }

// Func returns one function.
func (m *Module) Func(i int) irdefs.Func { return m.Funcs[i] }

// A Func is a function. Blocks[0] is its entry, whose parameters are those of its
// [Signature], and to which no edge leads.
type Func struct {
	Module *Module
	Source *op.Func // for its name, its index and its place in stack traces
	Blocks []*Block

	// Frame is nil until registers are allocated.
	Frame *Frame

	values
}

// FuncName returns the function's unique name.
func (f *Func) FuncName() string { return f.Source.Name }

// Signature returns how the function is called.
func (f *Func) Signature() *Signature { return &f.Module.Signatures[f.Source.Index] }

// A Block is instructions, of which the last, and only that, transfers control.
type Block struct {
	ID     int // its place in [Func.Blocks]
	Params []Value
	Instrs []Instr

	// Edges has one edge for a jump and two for a branch, true first. For a switch it
	// has one for each distinct block, and the default is the first.
	Edges []Edge

	// Cases gives, for each value of a switch from its lowest on, a place in Edges.
	Cases []int32

	// Cold says that the block seldom runs.
	Cold bool

	// Entry says where each live value is at the start, once registers are allocated.
	Entry []Held
}

// An Edge leads to a block, and gives a value to each of its parameters. No two
// edges share an Args slice, and no two edges of a block lead to one block.
type Edge struct {
	To   *Block
	Args []Value
}

// End returns the block's last instruction.
func (b *Block) End() *Instr { return &b.Instrs[len(b.Instrs)-1] }

// Body returns the instructions before the last.
func (b *Block) Body() []Instr { return b.Instrs[:len(b.Instrs)-1] }

// SetJump replaces the block's last instruction with a jump.
func (b *Block) SetJump(e Edge) {
	*b.End() = Instr{Op: Jump, Pos: b.End().Pos}
	b.Edges, b.Cases = append(b.Edges[:0], e), nil
}

// EdgeTo returns the edge from b to its successor, or nil if there is none.
func (b *Block) EdgeTo(to *Block) *Edge {
	for i := range b.Edges {
		if b.Edges[i].To == to {
			return &b.Edges[i]
		}
	}
	return nil
}

// Operands calls visit with each place in b that reads a value.
func (b *Block) Operands(visit func(*Value)) {
	for i := range b.Instrs {
		args := b.Instrs[i].Args
		for j := range args {
			visit(&args[j])
		}
	}
	for _, e := range b.Edges {
		for j := range e.Args {
			visit(&e.Args[j])
		}
	}
}

// Append adds a block at the end, and returns it.
func (f *Func) Append(b *Block) *Block {
	b.ID, f.Blocks = len(f.Blocks), append(f.Blocks, b)
	return b
}

// NewJump returns a block that only jumps. It is not yet in a function.
func NewJump(pos source.Pos, e Edge) *Block {
	return &Block{Instrs: []Instr{{Op: Jump, Pos: pos}}, Edges: []Edge{e}}
}

// Size counts the instructions.
func (f *Func) Size() int {
	size := 0
	for _, b := range f.Blocks {
		size += len(b.Instrs)
	}
	return size
}

// Instrs yields every instruction, definitions before uses.
func (f *Func) Instrs() iter.Seq[*Instr] {
	return func(yield func(*Instr) bool) {
		for _, b := range f.Blocks {
			for i := range b.Instrs {
				if !yield(&b.Instrs[i]) {
					return
				}
			}
		}
	}
}
