package registry_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hkc/hkc/registry"
)

func TestAPassSeesOnlyFunctionsWithItsForms(t *testing.T) {
	pass := &registry.Pass{Name: "on-a", From: high, To: high, Run: replacing("a", "c", -1).On(a)}
	for verify, visitsOfOther := range map[registry.Verify]int{registry.VerifyEach: 0, registry.VerifyOff: 1} {
		in := program("ca", "cc")
		_, err := registry.Runner{Verify: verify}.Run(t.Context(), mustPlan(t, []string{"on-a"}, pass), in)
		require.NoError(t, err)
		assert.Equal(t, []*word{{"f0", "cc", 1}, {"f1", "cc", visitsOfOther}}, in.funcs)
	}
}

func TestASkippedFunctionMustStillKeepThePromise(t *testing.T) {
	pass := &registry.Pass{Name: "misses-b", From: high, To: high, Establishes: high.No(b), Run: replacing("b", "c", -1).On(a)}
	_, err := registry.Runner{}.Run(t.Context(), mustPlan(t, []string{"misses-b"}, pass), program("b"))
	assert.EqualError(t, err, "pass misses-b broke an invariant:\n  no-b: in f0: forbidden, at `b`")
}

func TestAPassReturnsOnlyToWhatAModulePassChanged(t *testing.T) {
	pass := &registry.Pass{Name: "grow-last", From: high, To: high, Run: registry.Module(func(c *registry.Context, p *words) bool {
		p.funcs = p.funcs[1:]
		p.funcs[1].text += "c"
		c.ChangedOnly(p.funcs[1])
		return true
	})}
	in := program("c", "c", "c")
	_, err := registry.Runner{}.Run(t.Context(), mustPlan(t, []string{"pair-c", "grow-last", "pair-c"}, pass), in)
	require.NoError(t, err)
	assert.Equal(t, []*word{{"f1", "c", 1}, {"f2", "c", 2}}, in.funcs)
}
