// Package optimise holds the passes that make mir faster. None is needed for
// correctness, and they are right in any order.
//
// A pass replaces a result by turning its instruction into a copy. It leaves the
// uses to propagate-copies, and the unused instructions to dce. It
// asks [op.Func.Effects] before it removes, repeats or moves anything,
// because in a dynamic language a failure is behaviour.
package optimise

import (
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/registry"
)

// Passes returns the passes of this stage.
func Passes() []*registry.Pass {
	return []*registry.Pass{
		PropagateCopies, FoldConstants, SimplifyOps, SimplifyCFG, ThreadJumps, PrunePhis, DCE,
		PruneFunctions, PruneParams, FoldGlobals,
		CloneFunctions, InferTypes, TypePhis, RefineTypes, SplitNullChecks, Devirtualize, DevirtualizeClosures, ExpandDispatch, SpecializeOps,
		Inline, ScalarReplace, SplitObjects, LendCells, LiftProtected, DropTraces, CSE, ForwardLoads,
		FuseConcat, CutBeforeConcat, CharCompare, SwitchStrings, GuardFloats, ShadowFloats, MergeCompares, QuietBuiltins,
		IfToSelect, RotateLoops, HoistInvariants,
	}
}

// operators returns the given forms and every operator but copy. A program that
// has none of them never pays for reading the rules of a pass.
func operators(forms ...op.Code) []op.Code {
	for code := range op.NumCodes {
		if op.IsOperator(code) && code != op.Copy {
			forms = append(forms, code)
		}
	}
	return forms
}
