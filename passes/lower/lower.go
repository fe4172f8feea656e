// Package lower holds the passes that turn mir into lir, and make that fast.
//
// mir-to-lir leaves whatever depends on the kind of a value to the runtime. Each pass
// named lower-something then puts the fast paths of one family of operations in front
// of those calls. The remaining passes tidy up, and merge, move or remove the tests
// that the fast paths have brought. Only mir-to-lir is needed for correctness, and the
// others are right in any order.
package lower

import (
	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/lir"
	"github.com/hkc/hkc/registry"
)

// Passes returns the passes of this stage.
func Passes() []*registry.Pass {
	return []*registry.Pass{
		MIRToLIR,
		LowerMethodCalls, LowerClosureCalls, LowerFields, DispatchOnKinds, RecycleContainers,
		LowerTypeChecks, LowerOperators, LowerEquality, LowerArrays, LowerStrings, LowerMaps, LowerMath,
		SimplifyWords, SimplifyBranches, PruneBlockParams, ThreadBranches, SplitConditions,
		ReserveItems, SplitSlowPaths, PeelLoops, SinkChecks, MergeChecks, HoistChecks, RemoveBoundsChecks, ExpandRemainders, FormSwitches, SweepDeadWords,
	}
}

// anyForm is what a pass breaks if it may add any instruction.
func anyForm() []*irdefs.Invariant {
	var all []*irdefs.Invariant
	for form, name := range lir.IR.Forms {
		if name != "" {
			all = append(all, lir.IR.No(irdefs.Form(form))...)
		}
	}
	return all
}
