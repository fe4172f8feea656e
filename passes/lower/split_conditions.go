package lower

import (
	"slices"

	"github.com/hkc/hkc/irdefs/lir"
	"github.com/hkc/hkc/registry"
)

// SplitConditions tests the operands of a `both` or an `either` one after the other, so
// that neither has to be kept as a Bool.
//
//	%3:bool = both %1, %2          branch %1, b3, b2
//	branch %3, b1, b2         => b3:
//	                               branch %2, b1, b2
var SplitConditions = &registry.Pass{
	Name: "split-conditions",
	Doc:  "branch on the operands of `both` and `either` in turn",
	From: lir.IR,
	To:   lir.IR,
	Run:  registry.EachFunc(splitConditions).On(lir.Both, lir.Either),
}

func splitConditions(_ *registry.Context, f *lir.Func) (changed bool) {
	defs, uses := f.Defs(), f.UseCounts()
	for id := 0; id < len(f.Blocks); id++ {
		b := f.Blocks[id]
		for b.End().Op == lir.Branch && len(b.Edges[0].Args)+len(b.Edges[1].Args) <= maxForwarded {
			def := defs.Of(b.End().Args[0])
			if def == nil || uses[def.Dst] > 1 || def.Op != lir.Both && def.Op != lir.Either {
				break
			}
			second := f.Append(&lir.Block{Cold: b.Cold, Instrs: []lir.Instr{{Op: lir.Branch, Pos: b.End().Pos, Args: []lir.Value{def.Args[1]}}}})
			for _, e := range b.Edges {
				second.Edges = append(second.Edges, lir.Edge{To: e.To, Args: slices.Clone(e.Args)})
			}
			undecided := 0
			if def.Op == lir.Either {
				undecided = 1
			}
			b.End().Args[0], b.Edges[undecided], changed = def.Args[0], lir.Edge{To: second}, true
		}
	}
	if changed {
		f.Tidy()
	}
	return changed
}
