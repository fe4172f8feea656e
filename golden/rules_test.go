package golden_test

import (
	"testing"

	"github.com/stretchr/testify/require"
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
