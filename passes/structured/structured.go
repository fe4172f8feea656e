// Package structured holds the textbook route from the step tree to SSA:
// variables go into slots, and PHIs are placed by dominance frontiers. It shares
// no analysis with the route through continuations, so each is a check on the
// other.
package structured

import "github.com/hkc/hkc/registry"

// Passes returns the passes of this stage.
func Passes() []*registry.Pass { return []*registry.Pass{StepToMIR, PromoteSlots} }
