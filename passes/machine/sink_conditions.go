package machine

import (
	"slices"

	"github.com/hkc/hkc/irdefs/lir"
	"github.com/hkc/hkc/registry"
)

// SinkConditions repeats a comparison just before the branch, check or select that tests
// it, and leaves its result in the processor's flags. A comparison of two variables in
// another loop stays a Bool, which takes one register and not two.
//
//	%3:bool = lt %i.1, %n.2        %3:bool = lt %i.1, %n.2
//	%4:word = add %i.1, 1          %4:word = add %i.1, 1
//	branch %3, b1, b2         =>   %5:flags = lt %i.1, %n.2
//	                               branch %5, b1, b2
var SinkConditions = &registry.Pass{
	Name:     "sink-conditions",
	Doc:      "compare just before a branch, a check or a select, into the flags",
	From:     lir.Machine,
	To:       lir.Machine,
	Requires: unallocated,
	Run:      registry.EachFunc(sinkConditions).On(lir.Branch, lir.Check, lir.Select),
}

func sinkConditions(_ *registry.Context, f *lir.Func) (changed bool) {
	defs, uses, defined, loops := f.Defs(), f.UseCounts(), f.DefBlocks(), f.Graph().Loops()
	builder := lir.Builder{Func: f}
	for _, b := range f.Blocks {
		var grown []lir.Instr
		copied := 0
		for i := range b.Instrs {
			in := &b.Instrs[i]
			if !in.ReadsFlags() || f.ClassOf(in.Args[0]) == lir.Flags {
				continue
			}
			test := defs.Of(in.Args[0])
			if test == nil || !lir.SetsFlags(test.Op) ||
				loops != nil && loops[defined[test.Dst]] != loops[b.ID] && !slices.ContainsFunc(test.Args, lir.Value.IsConst) {
				continue
			}
			alone := uses[test.Dst] == 1 && i > 0 && test == &b.Instrs[i-1]
			if in.Args[0], changed = f.NewVar(lir.Flags), true; alone {
				test.Dst = in.Args[0]
				continue
			}
			again := lir.Instr{Op: test.Op, Dst: in.Args[0], Pos: test.Pos, Args: builder.List(test.Args...)}
			grown, copied = append(append(grown, b.Instrs[copied:i]...), again), i
		}
		if grown != nil {
			b.Instrs = append(grown, b.Instrs[copied:]...)
		}
	}
	return changed
}
