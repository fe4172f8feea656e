package steps

import (
	"slices"

	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/irdefs/step"
	"github.com/hkc/hkc/registry"
)

// FindCarriers writes on each region the variables that cross its boundary:
// those that a loop carries from round to round, and those that a region
// yields to the code after it. A variable that the region only reads, or that
// is local to it, is in neither list. [step.Func.Boundaries] has the method.
//
//	loop L1 {                          loop L1 carries(%i.1, %sum.2) yields(%sum.2) {
//	  ...                                ...
//	  %sum.2 = add %sum.2, %i.1   =>     %sum.2 = add %sum.2, %i.1
//	  %i.1 = add %i.1, 1                 %i.1 = add %i.1, 1
//	}                                  }
//	ret %sum.2                         ret %sum.2
var FindCarriers = &registry.Pass{
	Name:        "find-carriers",
	Doc:         "list the variables that each region carries and yields",
	From:        step.IR,
	To:          step.IR,
	Requires:    step.Reachable.Invariants(),
	Establishes: []*irdefs.Invariant{step.CarriersKnown},
	Run: registry.EachFunc(func(_ *registry.Context, f *step.Func) (changed bool) {
		f.Boundaries(func(s *step.Stmt, carriers, yields []op.Value) {
			r := s.Region
			changed = changed || !slices.Equal(r.Carriers, carriers) || !slices.Equal(r.Yields, yields)
			r.Carriers, r.Yields = carriers, yields
		})
		return changed
	}),
}
