package gen_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hkc/hkc/internal/testkit/difftest"
	"github.com/hkc/hkc/internal/testkit/gen"
)

func TestSeedDecidesTheProgram(t *testing.T) {
	for seed := range uint64(50) {
		assert.Equal(t, gen.Project(seed), gen.Project(seed))
	}
	assert.NotEqual(t, gen.Program(1), gen.Program(2))
}

func TestProgramsCompileAndEnd(t *testing.T) {
	const count = 1000
	failed, silent := 0, 0
	for seed := range uint64(count) {
		outcome, err := difftest.Oracle(t.Context(), gen.Project(seed))
		require.NoError(t, err, "seed %d", seed)
		assert.NoError(t, outcome.Mismatch(), "seed %d", seed)
		assert.NotContains(t, outcome.Stdout+outcome.Stderr, "Unknown Box type", "seed %d", seed)
		if outcome.Stderr != "" {
			failed++
		} else if outcome.Stdout == "" {
			silent++
		}
	}
	assert.Greater(t, failed, count/50, "too few end in an error to test stack traces")
	assert.Less(t, failed+silent, count/5, "too few run to their end and print")
}
