package machine

import (
	"slices"

	"github.com/hkc/hkc/irdefs/cfg"
	"github.com/hkc/hkc/irdefs/lir"
	"github.com/hkc/hkc/registry"
)

// LayOutBlocks puts the blocks in the order in which they are encoded: those of a loop
// together, and the cold ones last. The likely path then takes few jumps, and the
// register allocator, which goes in the same order, serves it first.
//
//	b0: branch %1, b1, b2          b0: branch %1, b2, b1
//	b1 cold: ...              =>   b1: ...
//	b2: ...                        b2 cold: ...
var LayOutBlocks = &registry.Pass{
	Name:     "lay-out-blocks",
	Doc:      "keep the blocks of a loop together, and put cold ones last",
	From:     lir.Machine,
	To:       lir.Machine,
	Requires: unallocated,
	Run:      registry.EachFunc(layOutBlocks),
}

func layOutBlocks(_ *registry.Context, f *lir.Func) bool {
	before := f.Blocks
	f.Tidy()
	changed := f.SpreadCold()
	loops := f.Graph().Loops()
	if loops == nil {
		loops = make([]*cfg.Loop, len(f.Blocks))
	}
	// The head of a loop stands for the whole of it among the members of the loop around it.
	members := map[*cfg.Loop][]*lir.Block{}
	var cold []*lir.Block
	for _, b := range f.Blocks {
		switch loop := loops[b.ID]; {
		case b.Cold && b.ID > 0:
			cold = append(cold, b)
		case loop != nil && loop.Header == b.ID:
			members[loop.Parent] = append(members[loop.Parent], b)
		default:
			members[loop] = append(members[loop], b)
		}
	}
	order := make([]*lir.Block, 0, len(f.Blocks))
	var place func(*cfg.Loop)
	place = func(loop *cfg.Loop) {
		for _, b := range members[loop] {
			if order = append(order, b); loops[b.ID] != loop {
				place(loops[b.ID])
			}
		}
	}
	place(nil)
	f.SetBlocks(append(order, cold...))
	return changed || !slices.Equal(before, f.Blocks)
}
