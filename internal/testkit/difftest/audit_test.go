package difftest

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/hkc/hkc/internal/driver"
	"github.com/hkc/hkc/internal/testkit/gen"
	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/registry"
	"github.com/hkc/hkc/workbench/internal/validate"
)

func TestTheCheckerChangesNoResult(t *testing.T) {
	canonical := plan(t, compiler(t), driver.Choice{Continue: true})
	text := func(seed uint64, verify registry.Verify) string {
		unit, err := compile(t.Context(), gen.Project(seed), driver.Job{Plan: canonical, Runner: registry.Runner{Verify: verify}})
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
		job := driver.Job{Plan: plan(t, c, driver.Choice{Pipeline: pipelines[seed%uint64(len(pipelines))], Continue: true})}
		unit, err := compile(t.Context(), gen.Project(seed), driver.Job{})
		require.NoError(t, err)
		_, err = validate.Check(t.Context(), job, unit, validate.Options{Host: validate.Sandbox("", "")})
		require.NoError(t, err, "seed %d", seed)
	}
}
