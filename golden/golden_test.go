// Package golden_test runs the golden cases in the folders below it.
package golden_test

import (
	"flag"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hkc/hkc/internal/driver"
	"github.com/hkc/hkc/internal/util/atomicfile"
	"github.com/hkc/hkc/internal/util/textfile"
	"github.com/hkc/hkc/registry"
	"github.com/hkc/hkc/workbench"
)

var update = flag.Bool("update", false, "rewrite the expected files, and docs/passes.md")

func hakorune(t *testing.T, extra ...*registry.Pass) *workbench.Compiler {
	pipelines, err := textfile.Read("../pipelines.toml")
	require.NoError(t, err)
	return driver.Hakorune(pipelines, extra...)
}

func newCompiler(t *testing.T, extra ...*registry.Pass) *workbench.Driver {
	d, err := workbench.NewDriver(hakorune(t, extra...))
	require.NoError(t, err)
	return d
}

// output returns what a command prints.
func output(t *testing.T, c *workbench.Compiler, args ...string) string {
	var stdout, stderr strings.Builder
	require.Zero(t, c.Run(t.Context(), append([]string{"hkc"}, args...), nil, &stdout, &stderr), stderr.String())
	return stdout.String()
}

func TestGolden(t *testing.T) {
	suite := workbench.Suite{Driver: newCompiler(t), Dir: ".", Update: *update}
	cases, err := suite.Cases()
	require.NoError(t, err)
	require.NotEmpty(t, cases)

	var mu sync.Mutex
	ran, changers := 0, map[string]bool{}
	for _, file := range cases {
		t.Run(file, func(t *testing.T) {
			t.Parallel()
			verdict := suite.Run(t.Context(), file)
			if verdict.Err != nil {
				t.Errorf("%v\nIf the new result is right: go test ./golden -update", verdict.Err)
			}
			mu.Lock()
			defer mu.Unlock()
			ran++
			for _, name := range verdict.ChangedBy {
				changers[name] = true
			}
		})
	}
	t.Cleanup(func() {
		if ran < len(cases) {
			return // -run chose some
		}
		for _, pass := range suite.Driver.Registry.Passes() {
			assert.True(t, changers[pass.Name], "pass %s changes no golden case", pass.Name)
			if set := pass.Rules(); set != nil {
				for _, rule := range set.Rules() {
					assert.Positive(t, rule.Fired(), "%s fires in no golden case: %s", rule.Where(), rule)
				}
			}
		}
	})
}

func TestPassesPageIsCurrent(t *testing.T) {
	const path = "../docs/passes.md"
	want := output(t, hakorune(t), "passes", "--markdown")
	if *update {
		require.NoError(t, atomicfile.Write(path, []byte(want)))
	}
	got, err := textfile.Read(path)
	require.NoError(t, err)
	assert.Equal(t, want, got, "to renew it: go test ./golden -update")
}

func TestEveryPassHasAnExample(t *testing.T) {
	c := hakorune(t)
	c.Cases = os.DirFS(".")
	for _, pass := range c.Passes {
		assert.Contains(t, output(t, c, "explain", pass.Name), "\nBefore:\n", "`hkc explain %s` has no before and after", pass.Name)
	}
}
