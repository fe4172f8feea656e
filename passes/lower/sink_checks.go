package lower

import (
	"slices"

	"github.com/hkc/hkc/irdefs/cfg"
	"github.com/hkc/hkc/irdefs/lir"
	"github.com/hkc/hkc/registry"
)

// SinkChecks moves a check of a fast path's result into the arms of that path, where the
// likely arm already knows the answer and the unlikely one need not return.
//
//	b1:                                     b1:
//	  jump b3(tag.int, %1)                    jump b3(tag.int, %1)
//	b2 cold:                                b2 cold:
//	  jump b3(nil, 0)                  =>     check false else ...
//	b3(%3:ref, %4:word):                      jump b3(nil, 0)
//	  %5:bool = same %3, tag.int            b3(%3:ref, %4:word):
//	  check %5 else ...                       %5:bool = same %3, tag.int
var SinkChecks = &registry.Pass{
	Name:    "sink-checks",
	Doc:     "move a check of a block's parameter into the predecessors, if one of them decides it",
	From:    lir.IR,
	To:      lir.IR,
	Options: []registry.Option{maxArms},
	Run:     registry.EachFunc(sinkChecks).On(lir.Check),
}

var maxArms = &registry.Setting[int]{Name: "budget", Doc: "the most copies that one check becomes", Default: 4}

func sinkChecks(c *registry.Context, f *lir.Func) (changed bool) {
	graph, budget := f.Graph(), maxArms.Get(c)
	// A check that moves may come to be the first of a join in turn.
	for _, b := range slices.Backward(f.Blocks[1:]) {
		if len(b.Params) > 0 && len(b.Params) <= maxForwarded && len(graph.Preds(b.ID)) <= budget && joinsArms(f, graph, b) {
			for sinkFirstCheck(f, graph.Preds(b.ID), b) {
				changed = true
			}
		}
	}
	return changed
}

func joinsArms(f *lir.Func, graph *cfg.Graph, b *lir.Block) bool {
	return !slices.ContainsFunc(graph.Preds(b.ID), func(p int32) bool { return int(p) >= b.ID || f.Blocks[p].End().Op != lir.Jump })
}

// sinkFirstCheck moves the block's first effect, if that is a check that qualifies.
func sinkFirstCheck(f *lir.Func, preds []int32, b *lir.Block) bool {
	at := slices.IndexFunc(b.Instrs, func(in lir.Instr) bool { return in.Is(lir.Needed) })
	check, before := b.Instrs[at], b.Instrs[:at]
	if check.Op != lir.Check {
		return false
	}
	place := func(v lir.Value) int { return slices.IndexFunc(before, func(in lir.Instr) bool { return in.Dst == v }) }
	local := func(v lir.Value) bool { return place(v) >= 0 }
	if !local(check.Args[0]) {
		return false
	}
	test := before[place(check.Args[0])]
	if !lir.SetsFlags(test.Op) || slices.ContainsFunc(test.Args, local) || slices.ContainsFunc(check.Args[1:], local) {
		return false
	}
	decides := func(p int32) bool {
		_, known := f.Fold(test.Op, arriving(f.Blocks[p].Edges[0], test.Args))
		return known
	}
	if !slices.ContainsFunc(preds, decides) {
		return false
	}
	for _, p := range preds {
		arm := f.Blocks[p]
		ownTest, ownCheck := test, check
		ownTest.Args, ownCheck.Args = arriving(arm.Edges[0], test.Args), arriving(arm.Edges[0], check.Args)
		condition, known := f.Fold(test.Op, ownTest.Args)
		if !known {
			condition = f.NewVar(lir.Bool)
			ownTest.Dst = condition
			arm.InsertBeforeEnd(ownTest)
		}
		if ownCheck.Args[0] = condition; condition != lir.True {
			arm.InsertBeforeEnd(ownCheck)
		}
	}
	b.Instrs = slices.Delete(b.Instrs, at, at+1)
	return true
}
