package difftest

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/hkc/hkc/internal/driver"
	"github.com/hkc/hkc/internal/testkit/gen"
	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/registry"
)

// Without the checker the runner knows no function's forms and gives each pass
// all of them, so a difference means that some pass's Body.On lacks a form.
func TestPassesListTheFormsThatTheyRewrite(t *testing.T) {
	canonical := plan(t, compiler(t), driver.Choice{})
	compile := func(text string, verify registry.Verify) string {
		unit, err := driver.Job{Name: fileName, Text: text, Plan: canonical, Runner: registry.Runner{Verify: verify}}.Compile(t.Context())
		require.NoError(t, err)
		return irdefs.Text(unit.Program)
	}
	for seed := range *programs {
		text := gen.Program(*firstSeed + seed)
		require.Equal(t, compile(text, registry.VerifyOff), compile(text, registry.VerifyEach), "seed %d", *firstSeed+seed)
	}
}
