package golden_test

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hkc/hkc/workbench/internal/golden"
)

// Built-in rules are not checked when they are loaded, so they are checked here.
// One that cannot be run relies on the golden case in which it fires, which is
// run before and after each pass.
func TestBuiltinRulesAreRight(t *testing.T) {
	for _, pass := range newCompiler(t).Registry.Passes() {
		if set := pass.Rules(); set != nil {
			t.Run(pass.Name, func(t *testing.T) {
				unchecked, err := set.Check()
				require.NoError(t, err)
				for _, rule := range unchecked {
					t.Log(rule)
				}
			})
		}
	}
}

func TestEveryBuiltinRuleFires(t *testing.T) {
	compiler, tree := newCompiler(t), os.DirFS(".")
	files, err := golden.Find(tree)
	require.NoError(t, err)
	for _, file := range files {
		c, err := golden.Read(tree, file)
		require.NoError(t, err)
		job, err := c.Job(compiler, ".")
		require.NoError(t, err)
		_, err = job.Compile(t.Context())
		require.NoError(t, err, file)
	}
	for _, pass := range compiler.Registry.Passes() {
		if set := pass.Rules(); set != nil {
			for _, rule := range set.Rules() {
				assert.Positive(t, rule.Fired(), "%s fires in no golden case: %s", rule.Where(), rule)
			}
		}
	}
}
