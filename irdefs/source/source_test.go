package source_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/hkc/hkc/irdefs/source"
)

func Example() {
	var files source.Set
	file := files.Add("p.hako", "local n = 1\nprint(m)\n")
	fmt.Println(files.Errorf(file.Pos(strings.Index(file.Text, "m")), "unknown variable"))
	// Output: p.hako:2:7: error: unknown variable
}

func TestPosition(t *testing.T) {
	var files source.Set
	first, second := files.Add("a", "x\r\n日本 y"), files.Add("b", "")
	inlined := files.Inline(source.Inlined{Pos: first.Pos(3), Call: second.Pos(0)})
	for pos, want := range map[source.Pos]string{
		source.NoPos: "", first.Pos(0): "a:1:1", first.Pos(2): "a:1:2", first.Pos(10): "a:2:4",
		first.Pos(len(first.Text)): "a:2:5", second.Pos(0): "b:1:1", inlined: "a:2:1",
	} {
		assert.Equal(t, want, files.Position(pos).String())
	}
	assert.Equal(t, "x", files.Position(first.Pos(0)).Text)
}

func TestWarningsAreNoError(t *testing.T) {
	assert.NoError(t, source.Diagnostics{{Severity: source.Warning}}.Err())
	assert.Error(t, source.Diagnostics{{Severity: source.Warning}, {Severity: source.Error}}.Err())
}

func TestColumnInALongLine(t *testing.T) {
	var files source.Set
	file := files.Add("a", "é\n"+strings.Repeat("日a", 2000))
	for chars := 0; chars <= 4000; chars += 2 {
		assert.Equal(t, chars+1, files.Position(file.Pos(3+2*chars)).Column)
	}
}
