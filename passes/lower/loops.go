package lower

import (
	"slices"

	"github.com/hkc/hkc/irdefs/cfg"
	"github.com/hkc/hkc/irdefs/lir"
)

// A tightLoop is a loop that holds no other, and that makes no call unless it leaves its
// fast paths. Only in such a loop do a few tests and loads take much of the time.
type tightLoop struct {
	*cfg.Loop
	blocks []*lir.Block // the header first
}

// tightLoops returns those with at most so many instructions in their warm blocks, given
// the innermost loop of each block.
func tightLoops(f *lir.Func, loops []*cfg.Loop, budget int) []*tightLoop {
	var all []*tightLoop
	found, size := map[*cfg.Loop]*tightLoop{}, map[*cfg.Loop]int{}
	for id, loop := range loops {
		if loop == nil {
			continue
		}
		b := f.Blocks[id]
		if loop.Header == id {
			found[loop], size[loop.Parent] = &tightLoop{Loop: loop}, budget+1
			all = append(all, found[loop])
		}
		found[loop].blocks = append(found[loop].blocks, b)
		if b.Cold {
			continue
		}
		if size[loop] += len(b.Instrs); slices.ContainsFunc(b.Instrs, func(in lir.Instr) bool { return in.Is(lir.Calls) }) {
			size[loop] = budget + 1
		}
	}
	return slices.DeleteFunc(all, func(l *tightLoop) bool { return l.blocks[0].Cold || size[l.Loop] > budget })
}

// inEveryRound reports whether a block runs before each jump back of its innermost loop.
func inEveryRound(graph *cfg.Graph, loops []*cfg.Loop, b *lir.Block) bool {
	loop := loops[b.ID]
	return !slices.ContainsFunc(graph.Preds(loop.Header), func(p int32) bool {
		return loop.Contains(loops[p]) && !graph.Dominates(b.ID, int(p))
	})
}
