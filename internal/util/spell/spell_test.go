package spell_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/hkc/hkc/internal/util/spell"
)

func TestNearest(t *testing.T) {
	names := []string{"length", "push", "count", "mount", "thread-env", "i", "合計値"}
	for name, want := range map[string]string{
		"lentgh":                   "length",
		"PUSH":                     "push",
		"psuh":                     "push",
		"bount":                    "count",
		"thread_env":               "thread-env",
		"合計":                       "合計値",
		"j":                        "",
		"width":                    "",
		"push":                     "",
		strings.Repeat("x", 10000): "",
	} {
		assert.Equal(t, want, spell.Nearest(name, names), name)
	}
}

func TestHint(t *testing.T) {
	assert.Equal(t, "did you mean 'push'?", spell.Hint("pus", []string{"push"}))
	assert.Empty(t, spell.Hint("zebra", []string{"push"}))
}
