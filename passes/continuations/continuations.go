// Package continuations holds the canonical route from the step tree to SSA:
// variables become env parameters, regions become continuations, and only at
// the very end do the parameters of real joins become PHIs.
package continuations

import "github.com/hkc/hkc/registry"

// Passes returns the passes of this stage.
func Passes() []*registry.Pass {
	return []*registry.Pass{ThreadEnv, ConvertContinuations, PruneEnv, InlineContinuations, MergeBoundaries, JoinToMIR}
}
