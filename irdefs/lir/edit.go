package lir

import (
	"slices"

	"github.com/hkc/hkc/irdefs/op"
)

// Tidy restores the invariants of the block list after a change of edges or of the
// list itself. It drops unreachable blocks and puts the rest in reverse postorder,
// with the first successor of each next if it can be.
func (f *Func) Tidy() {
	for i, b := range f.Blocks {
		b.ID = i
	}
	type visit struct {
		block *Block
		left  int // edges not yet followed
	}
	seen, order := make([]bool, len(f.Blocks)), make([]*Block, 0, len(f.Blocks))
	for path := append(make([]visit, 0, 32), visit{f.Blocks[0], len(f.Blocks[0].Edges)}); len(path) > 0; {
		top := &path[len(path)-1]
		if top.left == 0 {
			order, path = append(order, top.block), path[:len(path)-1]
			continue
		}
		top.left--
		if next := top.block.Edges[top.left].To; !seen[next.ID] {
			seen[next.ID], path = true, append(path, visit{next, len(next.Edges)})
		}
	}
	slices.Reverse(order)
	f.SetBlocks(order)
}

// SetBlocks sets the list of blocks, and numbers them.
func (f *Func) SetBlocks(blocks []*Block) {
	for i, b := range blocks {
		b.ID = i
	}
	f.Blocks = blocks
}

// Rename rewrites every use of a renamed variable.
func (f *Func) Rename(r op.Renaming) {
	for _, b := range f.Blocks {
		for i := range b.Instrs {
			r.Apply(b.Instrs[i].Args)
		}
		for _, e := range b.Edges {
			r.Apply(e.Args)
		}
	}
}

// Filter removes the instructions for which keep is false, visiting them in order,
// and reports whether there were any.
func (b *Block) Filter(keep func(*Instr) bool) bool {
	kept := 0
	for i := range b.Instrs {
		if keep(&b.Instrs[i]) {
			if kept != i {
				b.Instrs[kept] = b.Instrs[i]
			}
			kept++
		}
	}
	changed := kept < len(b.Instrs)
	b.Instrs = b.Instrs[:kept]
	return changed
}

// Filter is [Block.Filter] for every block.
func (f *Func) Filter(keep func(*Instr) bool) (changed bool) {
	for _, b := range f.Blocks {
		changed = b.Filter(keep) || changed
	}
	return changed
}

// FilterParams removes the parameters for which keep is false, with their
// arguments, and reports whether there were any. The entry keeps all of its own.
func (f *Func) FilterParams(keep func(Value) bool) (changed bool) {
	for _, b := range f.Blocks {
		for i, e := range b.Edges {
			kept := op.KeepArgs(e.Args, e.To.Params, keep)
			b.Edges[i].Args, changed = kept, changed || len(kept) < len(e.Args)
		}
	}
	if changed {
		for _, b := range f.Blocks[1:] {
			b.Params = op.KeepArgs(b.Params, b.Params, keep)
		}
	}
	return changed
}

// InsertBeforeEnd adds instructions just before the block's last.
func (b *Block) InsertBeforeEnd(instrs ...Instr) {
	b.Instrs = slices.Insert(b.Instrs, len(b.Instrs)-1, instrs...)
}

// RemoveDead removes the instructions, results and parameters that no effect, branch or
// result depends on, and reports whether there were any.
func (f *Func) RemoveDead() (changed bool) {
	live := op.NewLiveness(f)
	defer live.Release()
	for _, b := range f.Blocks {
		for i := range b.Instrs {
			in := &b.Instrs[i]
			for _, v := range in.Args {
				if in.Is(Needed) {
					live.Need(v)
				} else {
					live.NeedFor(in.Dst, v)
				}
			}
		}
		for _, e := range b.Edges {
			for i, param := range e.To.Params {
				live.NeedFor(param, e.Args[i])
			}
		}
	}
	live.Solve()
	removed := f.Filter(func(in *Instr) bool {
		for _, result := range []*Value{&in.Dst, &in.Payload} {
			if *result != None && !live.Needed(*result) {
				*result, changed = None, true
			}
		}
		return in.Dst != None || in.Is(Needed)
	})
	return f.FilterParams(live.Needed) || removed || changed
}

// SpreadCold marks as cold each block that fails, and each that only cold blocks lead
// forward to. It reports whether it marked any.
func (f *Func) SpreadCold() (changed bool) {
	warm := make([]bool, len(f.Blocks))
	warm[0] = true
	for _, b := range f.Blocks {
		if b.ID > 0 && !b.Cold && (!warm[b.ID] || b.End().Op == Trap) {
			b.Cold, changed = true, true
		}
		for _, e := range b.Edges {
			warm[e.To.ID] = warm[e.To.ID] || !b.Cold
		}
	}
	return changed
}
