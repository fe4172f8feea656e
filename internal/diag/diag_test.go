package diag_test

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hkc/hkc/internal/diag"
	"github.com/hkc/hkc/irdefs/source"
)

// at returns the position of the X in text.
func at(text string) source.Position {
	var files source.Set
	return files.Position(files.Add("a.hako", text).Pos(strings.Index(text, "X")))
}

func sample() source.Diagnostics {
	return source.Diagnostics{
		{Position: at("\nprint(X)\n"), Message: `bad "<X>"`, Hint: "mend it"},
		{Severity: source.Warning, Message: "nowhere"},
	}
}

func TestWrite(t *testing.T) {
	var plain, coloured strings.Builder
	require.NoError(t, diag.Write(&plain, sample(), false))
	assert.Equal(t, `a.hako:2:7: error: bad "<X>"
  2 | print(X)
    |       ^
  hint: mend it
warning: nowhere
`, plain.String())

	require.NoError(t, diag.Write(&coloured, sample(), true))
	assert.Contains(t, coloured.String(), "\x1b[31;1merror:\x1b[0")
}

func TestWriteJSON(t *testing.T) {
	var some, none strings.Builder
	require.NoError(t, diag.WriteJSON(&some, sample()))
	assert.JSONEq(t, `[
		{"file": "a.hako", "line": 2, "column": 7, "severity": "error", "message": "bad \"<X>\"", "hint": "mend it"},
		{"severity": "warning", "message": "nowhere"}]`, some.String())

	require.NoError(t, diag.WriteJSON(&none, nil))
	assert.JSONEq(t, `[]`, none.String())
}

func TestCaretLinesUp(t *testing.T) {
	for text, want := range map[string]string{
		"\ta\tX":    "  1 |     a   X\n    |         ^\n",
		"箱ｱX":       "  1 | 箱ｱX\n    |    ^\n",
		"👨\u200d👧X": "  1 | 👨\u200d👧X\n    |   ^\n",
		"e\u0301X":  "  1 | e\u0301X\n    |  ^\n",
		"\x1b[2J X": "  1 | \ufffd[2J X\n    |      ^\n",
	} {
		assert.Equal(t, want, diag.Snippet(at(text)), text)
	}
}

func TestLongLineIsWindowed(t *testing.T) {
	filler := strings.Repeat("箱", 1000)
	snippet := diag.Snippet(at(filler + "X" + filler))
	assert.True(t, utf8.ValidString(snippet))
	assert.Equal(t, "  1 | ..."+filler[:34*3]+"X"+filler[:33*3]+"...\n    | "+strings.Repeat(" ", 3+34*2)+"^\n", snippet)
}
