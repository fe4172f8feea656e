package mir

import (
	"slices"

	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/irdefs/source"
)

// Tidy restores the invariants of the block list after a change of edges or of
// the list itself: it drops unreachable blocks, numbers the rest, and moves a
// block only if it comes before all its predecessors.
func (f *Func) Tidy() {
	for i, b := range f.Blocks {
		b.ID = i
	}
	const reached, placed = 1, 2
	state := make([]uint8, len(f.Blocks))
	state[0] = reached
	order := make([]*Block, 0, len(f.Blocks))
	var late []*Block // passed over, and reached since
	for next, b := range f.Blocks {
		if state[next] != reached {
			continue
		}
		for late = append(late, b); len(late) > 0; {
			b, late = late[len(late)-1], late[:len(late)-1]
			state[b.ID], order = placed, append(order, b)
			for _, e := range b.Edges() {
				if state[e.To.ID] == 0 {
					if state[e.To.ID] = reached; e.To.ID < next {
						late = append(late, e.To)
					}
				}
			}
		}
	}
	for i, b := range order {
		b.ID = i
	}
	f.Blocks = order
}

// Rename rewrites every use of a renamed variable.
func (f *Func) Rename(r op.Renaming) {
	for _, b := range f.Blocks {
		b.Operands(func(v *op.Value) { *v = r.Of(*v) })
	}
}

// Filter removes the instructions for which keep is false, visiting them in
// order, and reports whether there were any.
func (f *Func) Filter(keep func(*op.Instr) bool) (changed bool) {
	for _, b := range f.Blocks {
		kept := 0
		for i := range b.Instrs {
			if keep(&b.Instrs[i]) {
				if kept != i {
					b.Instrs[kept] = b.Instrs[i]
				}
				kept++
			}
		}
		changed = changed || kept < len(b.Instrs)
		b.Instrs = b.Instrs[:kept]
	}
	return changed
}

// FilterPhis removes the PHIs for which keep is false, with their inputs, and
// reports whether there were any.
func (f *Func) FilterPhis(keep func(op.Value) bool) (changed bool) {
	for _, b := range f.Blocks {
		edges := b.Edges()
		for i, e := range edges {
			kept := op.KeepArgs(e.Args, e.To.Phis, keep)
			edges[i].Args, changed = kept, changed || len(kept) < len(e.Args)
		}
	}
	if changed {
		for _, b := range f.Blocks {
			b.Phis = op.KeepArgs(b.Phis, b.Phis, keep)
		}
	}
	return changed
}

// An Editor lets [Func.Rewrite] put instructions before the current one.
type Editor struct {
	f      *Func
	before []op.Instr
	at     *op.Instr
	last   op.Value // the result of the instruction before the current one in its block
}

// Pos returns the source position of the current instruction.
func (e *Editor) Pos() source.Pos { return e.at.Pos }

// Follows reports whether the current instruction comes right after the one that
// defines v.
func (e *Editor) Follows(v op.Value) bool { return e.last == v }

// Insert adds an instruction before the current one, at its position, and
// returns the result.
func (e *Editor) Insert(in op.Instr) op.Value {
	in = e.f.Define(in)
	e.Do(in)
	return in.Dst
}

// Do is [Editor.Insert] for an instruction whose result isn't wanted.
func (e *Editor) Do(in op.Instr) {
	in.Pos = e.at.Pos
	e.before, e.last = append(e.before, in), in.Dst
}

// Rewrite calls rewrite on each instruction in order. It may change the
// instruction in place, and reports whether it did. A [Defs] taken beforehand
// stays valid until Rewrite returns.
func (f *Func) Rewrite(rewrite func(*Editor, *op.Instr) bool) (changed bool) {
	e := &Editor{f: f}
	for _, b := range f.Blocks {
		var grown []op.Instr
		copied := 0
		e.last = op.None
		for i := range b.Instrs {
			e.at, e.before = &b.Instrs[i], e.before[:0]
			changed = rewrite(e, e.at) || changed
			if e.last = e.at.Dst; len(e.before) > 0 {
				grown, copied = append(append(grown, b.Instrs[copied:i]...), e.before...), i
			}
		}
		if grown != nil {
			b.Instrs = append(grown, b.Instrs[copied:]...)
		}
	}
	return changed
}

// Copies returns instructions that give each of dsts the value at the same
// place in srcs. No source may be one of the dsts.
func Copies(b *Block, dsts, srcs []op.Value) []op.Instr {
	copies := make([]op.Instr, len(dsts))
	for i, dst := range dsts {
		copies[i] = op.Instr{Op: op.Copy, Dst: dst, Pos: b.Pos, Args: []op.Value{srcs[i]}}
	}
	return copies
}

// EndInBranch is [Block.SetBranch] for a function that is being built, of which
// b is the last block so far. If both edges lead to one block, it puts a new
// block on the second.
func (f *Func) EndInBranch(b *Block, cond op.Value, yes, no Edge) {
	if yes.To == no.To {
		between := f.Append(&Block{Pos: b.Pos})
		between.SetJump(no)
		no = Edge{To: between}
	}
	b.SetBranch(cond, yes, no)
}

// Clone returns a copy of b that shares no slice with it. The functions say
// what becomes of each value, defined or used, and of each successor.
func (b *Block) Clone(value func(op.Value) op.Value, block func(*Block) *Block) *Block {
	values := func(old []op.Value) []op.Value {
		list := make([]op.Value, len(old))
		for i, v := range old {
			list[i] = value(v)
		}
		return list
	}
	clone := &Block{Phis: values(b.Phis), Instrs: slices.Clone(b.Instrs), Kind: b.Kind, Arg: value(b.Arg), Pos: b.Pos}
	for i := range clone.Instrs {
		in := &clone.Instrs[i]
		in.Args, in.Dst = values(in.Args), value(in.Dst)
	}
	for i, e := range b.Edges() {
		clone.Succs[i] = Edge{block(e.To), values(e.Args)}
	}
	return clone
}
