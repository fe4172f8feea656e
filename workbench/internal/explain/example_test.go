package explain_test

import (
	"os"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hkc/hkc/internal/driver"
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/registry"
	"github.com/hkc/hkc/workbench/internal/explain"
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
	pipelines, err := os.ReadFile("../../../pipelines.toml")
	require.NoError(t, err)
	compiler, err := driver.New(string(pipelines), pass)
	require.NoError(t, err)
	example, err := explain.Example(t.Context(), compiler, pass, fstest.MapFS{})
	require.NoError(t, err)
	assert.Regexp(t, `(?s)^Before:.* imul .*After:.* ishl `, example)
}
