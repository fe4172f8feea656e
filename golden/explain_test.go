package golden_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/registry"
)

// The contract lets this pass run as soon as there is MIR, but imul appears only
// once types are known.
func TestAPassOutsideThePipelineIsTriedAtEveryPlace(t *testing.T) {
	pass := &registry.Pass{
		Name: "shift", From: mir.IR, To: mir.IR, Example: "for n in 0..3 { print(n * 8) }",
		Run: registry.EachFunc(func(_ *registry.Context, f *mir.Func) (changed bool) {
			for in := range f.Instrs() {
				if in.Op == op.IMul {
					in.Become(op.IShl, in.Args[0], f.Int(3))
					changed = true
				}
			}
			return changed
		}),
	}
	example := output(t, hakorune(t, pass), "explain", "shift")
	assert.Regexp(t, `(?s)\nBefore:.* imul .*After:.* ishl `, example)
}
