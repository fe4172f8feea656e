package lower

import (
	"slices"

	"github.com/hkc/hkc/irdefs/lir"
	"github.com/hkc/hkc/registry"
)

// SplitSlowPaths keeps the slow paths of a small loop from joining its fast ones. A round
// that takes a slow path is finished in a cold copy, which then enters the loop afresh. What
// is left of the loop has no call and no join with one, so the kinds of its values are
// constants, and its loads stay valid from round to round.
//
//	b1(%i.2:word):                          b1(%i.8:word):
//	  branch %3, b2, b3                       jump b2(%i.8)
//	b2:                                     b2(%i.2:word):
//	  jump b4(tag.int, %4)                    branch %3, b3, b5
//	b3 cold:                          =>    b3:
//	  jump b4(nil, 0)                         ... with tag.int and %4
//	b4(%5:ref, %6:word):                      jump b2(%7)
//	  ...                                   b5 cold:
//	  jump b1(%7)                             ... with nil and 0
//	                                          jump b1(%9)
var SplitSlowPaths = &registry.Pass{
	Name:    "split-slow-paths",
	Doc:     "finish in a cold copy the rounds of a small loop that take a slow path",
	From:    lir.IR,
	To:      lir.IR,
	Breaks:  lir.IR.No(lir.Jump),
	Options: []registry.Option{splitBudget},
	Run:     registry.EachFunc(splitSlowPaths).On(lir.Branch),
}

var splitBudget = &registry.Setting[int]{Name: "budget", Doc: "the most instructions in the fast paths of a loop that is split", Default: 160}

func splitSlowPaths(c *registry.Context, f *lir.Func) bool {
	if !f.HasBackEdge() {
		return false
	}
	graph := f.Graph()
	loops := graph.Loops()
	var split []*tightLoop
	var copied []*lir.Block
	for _, l := range tightLoops(f, loops, splitBudget.Get(c)) {
		if !slices.ContainsFunc(l.blocks, func(b *lir.Block) bool { return b.Cold }) {
			continue
		}
		c.Remarkf(l.blocks[0].End().Pos, "the slow paths leave the loop")
		split = append(split, l)
		for _, b := range l.blocks {
			if !b.Cold {
				copied = append(copied, b)
			}
		}
	}
	if len(split) == 0 {
		return false
	}
	f.Duplicate(copied, func(copies []*lir.Block) {
		for _, l := range split {
			header, again := l.blocks[0], copies[l.Header]
			again.Instrs = again.Instrs[len(again.Instrs)-1:]
			again.SetJump(lir.Edge{To: header, Args: slices.Clone(header.Params)})
			for _, p := range graph.Preds(l.Header) {
				if loops[p] != l.Loop {
					f.Blocks[p].EdgeTo(header).To = again
				}
			}
			for _, b := range l.blocks {
				for i, e := range b.Edges {
					if b.Cold && loops[e.To.ID] == l.Loop && !e.To.Cold {
						b.Edges[i].To = copies[e.To.ID]
					}
				}
			}
		}
	})
	f.SpreadCold()
	return true
}
