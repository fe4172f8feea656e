// Package passes lists the built-in passes. Each stage has a package below this
// one, and each pass a file. Their order is written only in pipelines.toml.
package passes

import (
	"slices"

	"github.com/hkc/hkc/passes/conditions"
	"github.com/hkc/hkc/passes/continuations"
	"github.com/hkc/hkc/passes/desugar"
	"github.com/hkc/hkc/passes/lower"
	"github.com/hkc/hkc/passes/machine"
	"github.com/hkc/hkc/passes/optimise"
	"github.com/hkc/hkc/passes/steps"
	"github.com/hkc/hkc/passes/structured"
	"github.com/hkc/hkc/registry"
)

// All returns every built-in pass.
func All() []*registry.Pass {
	return slices.Concat(
		desugar.Passes(),
		conditions.Passes(),
		steps.Passes(),
		continuations.Passes(),
		structured.Passes(),
		optimise.Passes(),
		lower.Passes(),
		machine.Passes(),
	)
}
