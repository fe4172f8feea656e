package tomlfile_test

import (
	"strings"
	"testing"

	"github.com/BurntSushi/toml"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hkc/hkc/internal/util/tomlfile"
)

func TestNestingIsLimited(t *testing.T) {
	const strs = `s = ['\', "\"", """x"""", '''y''''', ""] # '` + "\n"
	for name, nest := range map[string]func(n int) string{
		"arrays": func(n int) string { return "a = " + strings.Repeat("[", n) + strings.Repeat("]", n) },
		"tables": func(n int) string { return "a = " + strings.Repeat("{a = ", n) + "1" + strings.Repeat("}", n) },
		"key":    func(n int) string { return strings.Repeat("a.", n-1) + "a = 1.5" },
		"header": func(n int) string { return "[" + strings.Repeat("'a'.", n-1) + "a]" },
	} {
		var table map[string]any
		_, err := tomlfile.Decode(strs+nest(tomlfile.MaxDepth), &table)
		require.NoError(t, err, name)

		_, err = tomlfile.Decode(strs+nest(tomlfile.MaxDepth+1), &table)
		var refusal toml.ParseError
		require.ErrorAs(t, err, &refusal, name)
		assert.Equal(t, "nested more than 100 levels deep", refusal.Message, name)
		assert.Equal(t, 2, refusal.Position.Line, name)
	}
}

func TestStringsAndCommentsDoNotNest(t *testing.T) {
	deep := strings.Repeat("[{.", 2*tomlfile.MaxDepth)
	var table map[string]string
	_, err := tomlfile.Decode("a = '"+deep+"' # "+deep+"\nb = \"\"\"\n\"\\\""+deep+"\"\"\"", &table)
	require.NoError(t, err)
	assert.Equal(t, deep, table["a"])
}
