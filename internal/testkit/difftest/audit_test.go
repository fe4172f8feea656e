package difftest

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/hkc/hkc/internal/testkit/gen"
	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/registry"
	"github.com/hkc/hkc/workbench"
)

func TestTheCheckerChangesNoResult(t *testing.T) {
	canonical := plan(t, compiler(t), workbench.Choice{Continue: true})
	text := func(seed uint64, verify registry.Verify) string {
		job := jobFor(gen.Project(seed), canonical)
		job.Runner.Verify = verify
		unit, err := job.Compile(t.Context())
		require.NoError(t, err)
		return irdefs.Text(unit.Program)
	}
	for seed := *firstSeed; seed < *firstSeed+*programs/4; seed++ {
		require.Equal(t, text(seed, registry.VerifyOff), text(seed, registry.VerifyEach), "seed %d", seed)
	}
}

// This is --check-semantics, which also finds a wrong .On and an unreported change.
func TestEachPassKeepsItsWord(t *testing.T) {
	c := compiler(t)
	pipelines := c.Config.Pipelines()
	for seed := *firstSeed; seed < *firstSeed+*programs/8; seed++ {
		job := jobFor(gen.Project(seed), plan(t, c, workbench.Choice{Pipeline: pipelines[seed%uint64(len(pipelines))], Continue: true}))
		unit, err := job.Load()
		require.NoError(t, err)
		err = job.Check(t.Context(), unit, workbench.Process{Sandboxed: true})
		require.NoError(t, err, "seed %d", seed)
	}
}
