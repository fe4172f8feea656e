package lower

import (
	"slices"

	"github.com/hkc/hkc/irdefs/lir"
	"github.com/hkc/hkc/registry"
)

// PeelLoops puts a copy of the first round in front of a small loop in which each round
// loads the same thing. merge-checks then reuses that load, and the tests of it, in the
// other rounds. Unlike hoisting, this runs no load ahead of the test that makes it safe.
//
//	  jump b1(0)                                %7:word = load array.count %a.1, 0
//	b1(%i.2:word):                              ...
//	  %3:word = load array.count %a.1, 0   =>   branch %9, b1(%8), b2
//	  ...                                     b1(%i.2:word):
//	  branch %5, b1(%4), b2                     ... as before
var PeelLoops = &registry.Pass{
	Name:    "peel-loops",
	Doc:     "copy the first round of a small loop that repeats a load",
	From:    lir.IR,
	To:      lir.IR,
	Options: []registry.Option{peelBudget},
	Run:     registry.EachFunc(peelLoops).On(lir.Load),
}

var peelBudget = &registry.Setting[int]{Name: "budget", Doc: "the most instructions in a loop that is peeled", Default: 60}

func peelLoops(c *registry.Context, f *lir.Func) bool {
	if !f.HasBackEdge() {
		return false
	}
	graph := f.Graph()
	loops := graph.Loops()
	writes, defined := f.LoopWrites(loops), f.DefBlocks()
	var peeled []*tightLoop
	var copied []*lir.Block
	for _, l := range tightLoops(f, loops, peelBudget.Get(c)) {
		varies := func(v lir.Value) bool { return v.IsVar() && loops[defined[v]] == l.Loop }
		repeated := func(in lir.Instr) bool {
			return in.Op == lir.Load && !writes[l.Loop].Has(in.Field) && !slices.ContainsFunc(in.Args, varies)
		}
		if slices.ContainsFunc(l.blocks, func(b *lir.Block) bool {
			return slices.ContainsFunc(b.Instrs, repeated) && inEveryRound(graph, loops, b)
		}) {
			c.Remarkf(l.blocks[0].End().Pos, "the first round is peeled")
			peeled, copied = append(peeled, l), append(copied, l.blocks...)
		}
	}
	if len(peeled) == 0 {
		return false
	}
	f.Duplicate(copied, func(copies []*lir.Block) {
		for _, l := range peeled {
			header, first := l.blocks[0], copies[l.Header]
			for _, p := range graph.Preds(l.Header) {
				if loops[p] == l.Loop {
					copies[p].EdgeTo(first).To = header
				} else {
					f.Blocks[p].EdgeTo(header).To = first
				}
			}
		}
	})
	return true
}
