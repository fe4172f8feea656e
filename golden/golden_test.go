// Package golden_test runs the golden cases in the folders below it.
package golden_test

import (
	"flag"
	"os"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hkc/hkc/internal/driver"
	"github.com/hkc/hkc/internal/util/atomicfile"
	"github.com/hkc/hkc/internal/util/textfile"
	"github.com/hkc/hkc/workbench/internal/explain"
	"github.com/hkc/hkc/workbench/internal/golden"
)

var update = flag.Bool("update", false, "rewrite the expected files, and docs/passes.md")

func newCompiler(t *testing.T) driver.Compiler {
	pipelines, err := textfile.Read("../pipelines.toml")
	require.NoError(t, err)
	compiler, err := driver.New(pipelines)
	require.NoError(t, err)
	return compiler
}

func TestGolden(t *testing.T) {
	suite := golden.Suite{Compiler: newCompiler(t), Dir: ".", Update: *update}
	cases, err := golden.Find(os.DirFS(suite.Dir))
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
		for _, pass := range suite.Compiler.Registry.Passes() {
			assert.True(t, changers[pass.Name], "pass %s changes no golden case", pass.Name)
		}
	})
}

func TestPassesPageIsCurrent(t *testing.T) {
	const path = "../docs/passes.md"
	want := explain.Reference(newCompiler(t).Registry.Passes())
	if *update {
		require.NoError(t, atomicfile.Write(path, []byte(want)))
	}
	got, err := textfile.Read(path)
	require.NoError(t, err)
	assert.Equal(t, want, got, "to renew it: go test ./golden -update")
}

func TestEveryPassHasAnExample(t *testing.T) {
	compiler := newCompiler(t)
	for _, pass := range compiler.Registry.Passes() {
		example, err := explain.Example(t.Context(), compiler, pass, os.DirFS("."))
		require.NoError(t, err)
		assert.NotEmpty(t, example, "`hkc explain %s` has no before and after", pass.Name)
	}
}
