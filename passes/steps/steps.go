// Package steps holds the passes that make the step tree and work out the
// boundaries of its regions.
package steps

import "github.com/hkc/hkc/registry"

// Passes returns the passes of this stage.
func Passes() []*registry.Pass {
	return []*registry.Pass{FlattenExprs, DropUnreachable, SpillVariables, FindCarriers, ClassifyLoops}
}
