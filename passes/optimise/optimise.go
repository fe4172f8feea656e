// Package optimise holds the passes that make mir faster. None is needed for
// correctness, and they are right in any order.
//
// They share two habits. A pass replaces a result by turning its instruction
// into a copy, and leaves the uses to propagate-copies and the debris to dce.
// And it asks [op.Func.Effects] before it removes, repeats or moves anything,
// because in a dynamic language a failure is behaviour.
package optimise

import (
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/registry"
)

// Passes returns the passes of this stage.
func Passes() []*registry.Pass {
	return []*registry.Pass{
		PropagateCopies, FoldConstants, SimplifyOps, SimplifyCFG, ThreadJumps, PrunePhis, DCE,
		PruneFunctions, PruneParams,
		InferTypes, RefineTypes, SplitNullChecks, Devirtualize, SpecializeOps,
		Inline, ScalarReplace, CSE, ForwardLoads,
		FuseConcat, CharCompare, MergeCompares, QuietBuiltins,
		IfToSelect, RotateLoops, HoistInvariants,
	}
}

// cheap reports whether an instruction costs about as little as a branch, so
// that running it needlessly does no harm.
func cheap(f *mir.Func, in *op.Instr) bool {
	switch in.Op {
	case op.Concat, op.Add, op.Div, op.Mod, op.IDiv, op.IMod, op.FDiv:
		return false
	case op.Eq, op.Ne, op.Lt, op.Le, op.Gt, op.Ge: // long strings and enum values take time to compare
		return in.Args[1].IsConst() || !f.TypeOf(in.Args[0]).May(op.Strings|op.Variants)
	case op.Builtin:
		return in.Name == "String.length" || in.Name == "String.charCodeAt" || in.Name == "ArrayBox.length"
	}
	return true
}
