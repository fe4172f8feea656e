package optimise

import (
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/registry"
)

// TypePhis gives each PHI of which nothing is known the union of its inputs' types. It serves
// the PHIs that promote-slots makes after the last infer-types, at a fraction of that cost.
//
//	%x.4 = phi [b0: 0.0], [b1: %3:float]   =>   %x.4:float = phi [b0: 0.0], [b1: %3]
var TypePhis = &registry.Pass{
	Name: "type-phis",
	Doc:  "give each PHI without a type that of its inputs",
	From: mir.IR,
	To:   mir.IR,
	Run:  registry.EachFunc(typePhis).On(mir.Phi),
}

func typePhis(_ *registry.Context, f *mir.Func) (changed bool) {
	found := map[op.Value]op.Type{}
	for _, b := range f.Blocks {
		for _, phi := range b.Phis {
			if f.TypeOf(phi) == op.Any() {
				found[phi] = op.Type{}
			}
		}
	}
	for round, grew := 0, len(found) > 0; grew; round++ {
		if grew = false; round == maxPhiRounds {
			return false
		}
		for _, b := range f.Blocks {
			for _, e := range b.Edges() {
				for i, phi := range e.To.Phis {
					t, isOpen := found[phi]
					if !isOpen {
						continue
					}
					input, ok := found[e.Args[i]]
					if !ok {
						input = f.TypeOf(e.Args[i])
					}
					found[phi], grew = t.Union(input), grew || !input.Within(t)
				}
			}
		}
	}
	for phi, t := range found {
		changed = f.Narrow(phi, t) || changed
	}
	return changed
}
