package optimise

import (
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/registry"
)

// DCE removes the instructions and PHIs that no effect, branch or result
// depends on. An operation that may fail stays, without its unused result.
//
//	%2 = eq %a.1, 0
//	%3 = div 1, %a.1   =>   div 1, %a.1
//	ret 0                   ret 0
var DCE = &registry.Pass{
	Name: "dce",
	Doc:  "remove instructions and PHIs that nothing depends on",
	From: mir.IR,
	To:   mir.IR,
	Run:  registry.EachFunc(dce),
}

func dce(_ *registry.Context, f *mir.Func) (changed bool) {
	live := op.NewLiveness(f.Func)
	defer live.Release()
	for _, b := range f.Blocks {
		for i := range b.Instrs {
			in := &b.Instrs[i]
			needed := f.Effects(in)&op.Needed != 0
			for _, v := range in.Args {
				if needed {
					live.Need(v)
				} else {
					live.NeedFor(in.Dst, v)
				}
			}
		}
		live.Need(b.Arg)
		for _, e := range b.Edges() {
			for i, phi := range e.To.Phis {
				live.NeedFor(phi, e.Args[i])
			}
		}
	}
	live.Solve()

	removed := f.Filter(func(in *op.Instr) bool {
		if live.Needed(in.Dst) {
			return true
		}
		changed, in.Dst = changed || in.Dst != op.None, op.None
		return f.Effects(in)&op.Needed != 0
	})
	return f.FilterPhis(live.Needed) || removed || changed
}
