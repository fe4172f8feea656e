package registry_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/source"
	"github.com/hkc/hkc/registry"
)

func TestAnInvariantIsCheckedWhereItsFormsOccur(t *testing.T) {
	var checked []string
	oneA := irdefs.NewInvariant("one-a", "no two a stand together", func(c *irdefs.Checker, f *word) {
		if checked = append(checked, f.text); f.text == "aa" {
			c.Failf(source.NoPos, f.text, "two")
		}
	}).On(a)
	pass := &registry.Pass{Name: "on-b", From: high, To: high, Run: replacing("b", "c", -1).On(b), Establishes: []*irdefs.Invariant{oneA}}

	_, err := registry.Runner{}.Run(t.Context(), mustPlan(t, []string{"on-b"}, pass), program("c", "b", "ab", "aa"))
	var fault *registry.Fault
	require.ErrorAs(t, err, &fault, "the pass is not given aa, but answers for it")
	assert.Same(t, pass, fault.Pass)
	assert.Equal(t, []string{"ac", "aa"}, checked)
}
