package registry_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/registry"
)

func TestPartsAreCheckedForWhatIsNeededWhateverVerifySays(t *testing.T) {
	undeclared := &registry.Pass{Name: "undeclared", From: low, To: low, Run: replacing("cc", "a", 1)}
	request := registry.Request{Passes: []string{"@lower", "descend", "undeclared"}, To: low, Needs: low.No(a)}
	whole, err := plan(t, "", request, undeclared)
	require.NoError(t, err)
	head, rest := whole.Cut(high)
	require.Equal(t, "lower-a lower-b", names(head))

	for _, verify := range []registry.Verify{registry.VerifyEach, registry.VerifyEnds, registry.VerifyOff} {
		runner := registry.Runner{Verify: verify}.ForParts(rest)
		for _, text := range []string{"c", "cc", "c", "cc"} { // no run leaves anything behind for the next
			_, err := runner.Run(t.Context(), program(text))
			if text == "c" {
				assert.NoError(t, err)
			} else {
				assert.ErrorContains(t, err, "no-a")
			}
		}
	}
}

// BenchmarkPart measures what the runner itself costs for each pass on one function.
func BenchmarkPart(b *testing.B) {
	const count = 32
	idle := &registry.Pass{
		Name: "idle", From: low, To: low, Breaks: low.No(c),
		Run: registry.EachFunc(func(*registry.Context, *word) bool { return true }),
	}
	whole, err := plan(b, "", registry.Request{Passes: append([]string{"@lower", "descend"}, slices.Repeat([]string{"idle"}, count)...)}, idle)
	require.NoError(b, err)
	_, rest := whole.Cut(high)
	runner, part := registry.Runner{}.ForParts(rest), irdefs.Program(program("c"))
	b.ReportAllocs()
	for b.Loop() {
		if _, err := runner.Run(b.Context(), part); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*count), "ns/pass")
}
