package machine

import (
	"slices"

	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/lir"
	"github.com/hkc/hkc/registry"
)

// InsertPolls bounds the time for which generated code runs without asking whether Go
// wants it to stop. Every cycle has an edge that leads backwards, and every recursion a
// function that makes calls.
//
//	b1(%i.2:word):                b1(%i.2:word):
//	  ...                    =>     poll
//	  branch %4, b1(%3), b2         ...
var InsertPolls = &registry.Pass{
	Name:        "insert-polls",
	Doc:         "poll at the head of each loop, and on entry to each function that makes calls",
	From:        lir.Machine,
	To:          lir.Machine,
	Requires:    unallocated,
	Establishes: []*irdefs.Invariant{lir.Polled},
	Breaks:      lir.Machine.No(lir.Poll),
	Run: registry.EachFunc(func(_ *registry.Context, f *lir.Func) (changed bool) {
		poll := func(b *lir.Block) {
			if b.Instrs[0].Op != lir.Poll {
				b.Instrs, changed = slices.Insert(b.Instrs, 0, lir.Instr{Op: lir.Poll, Pos: b.Instrs[0].Pos}), true
			}
		}
		if f.MakesCalls() {
			poll(f.Blocks[0])
		}
		for _, b := range f.Blocks {
			for _, e := range b.Edges {
				if e.To.ID <= b.ID && b.Cold { // the way in from outside the loop need not pay
					poll(b)
				} else if e.To.ID <= b.ID {
					poll(e.To)
				}
			}
		}
		return changed
	}),
}
