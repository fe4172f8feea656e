package optimise

import (
	"slices"

	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/registry"
)

// IfToSelect replaces a branch by selects when its arms only compute a value or
// two. Both arms then always run, so they must be cheap and unable to fail.
//
//	  branch %3, b1, b2                          %4 = iadd %sum.1, %i.2
//	b1:                                          %6 = select %3, %4, %sum.1
//	  %4 = iadd %sum.1, %i.2              =>     jump b2
//	  jump b2                                  b2:
//	b2:                                          %sum.5 = phi [b0: %6]
//	  %sum.5 = phi [b0: %sum.1], [b1: %4]
var IfToSelect = &registry.Pass{
	Name:    "if-to-select",
	Doc:     "replace a branch between cheap, infallible arms by selects",
	From:    mir.IR,
	To:      mir.IR,
	Options: []registry.Option{selectBudget},
	Run:     registry.EachFunc(ifToSelect).On(mir.Branch),
}

var selectBudget = &registry.Setting[int]{
	Name: "budget", Default: 2,
	Doc: "the most instructions in the two arms together, and the most selects",
}

func ifToSelect(c *registry.Context, f *mir.Func) (changed bool) {
	preds, budget := f.PredCounts(), selectBudget.Get(c)
	arm := func(e mir.Edge) ([]op.Instr, mir.Edge) {
		if preds[e.To.ID] == 1 && e.To.Kind == mir.Jump && len(e.To.Phis) == 0 {
			return e.To.Instrs, e.To.Succs[0]
		}
		return nil, e
	}
	for _, b := range slices.Backward(f.Blocks) {
		if b.Kind != mir.Branch {
			continue
		}
		yesWork, yes := arm(b.Succs[0])
		noWork, no := arm(b.Succs[1])
		if yes.To != no.To || len(yesWork)+len(noWork) > budget || differences(yes.Args, no.Args) > budget {
			continue
		}
		work := slices.Concat(yesWork, noWork)
		if at := slices.IndexFunc(work, func(in op.Instr) bool { return f.Effects(&in)&^op.Volatile != 0 || !f.Cheap(&in) }); at >= 0 {
			c.Remarkf(b.Pos, "the branch stays: its `%s` may fail, has an effect or is slow", op.Name(work[at].Op))
			continue
		}
		for i, v := range yes.Args {
			if v != no.Args[i] {
				choice := f.Define(op.Instr{Op: op.Select, Pos: b.Pos, Args: []op.Value{b.Arg, v, no.Args[i]}})
				work, yes.Args[i] = append(work, choice), choice.Dst
			}
		}
		b.Instrs, changed = append(b.Instrs, work...), true
		b.SetJump(yes)
	}
	if changed {
		f.Tidy()
	}
	return changed
}

func differences(a, b []op.Value) (count int) {
	for i := range a {
		if a[i] != b[i] {
			count++
		}
	}
	return count
}
