package builtin

import (
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEveryIDIsDeclaredOnce(t *testing.T) {
	for _, b := range All() {
		require.NotEmpty(t, b.Name, "the built-in after %s", (b.ID - 1).Name())
		assert.Same(t, b, Lookup(b.FullName()))
		assert.True(t, b.Doc != "" || b.Hidden, "%s has no Doc", b.FullName())
		for _, s := range b.Typed {
			assert.True(t, b.Takes(len(s.Takes)) && s.Gives&^b.Result == 0, "%s%v", b.FullName(), s)
			assert.Equal(t, b.Effects, b.EffectsOn(s.Takes...), "%s%v needs a check or a conversion", b.FullName(), s)
		}
	}
}

func TestFactsFollowTheOperands(t *testing.T) {
	for _, c := range []struct {
		id      ID
		args    []Kinds
		effects Effects
		result  Kinds
	}{
		{MathMin, []Kinds{Ints, Ints}, 0, Ints},
		{MathMin, []Kinds{Ints, Numbers}, 0, Numbers},
		{MathMin, []Kinds{Ints}, Fails, Numbers},
		{MathBoxFloor, []Kinds{Others, Floats}, Fails, Ints},
		{StringSubstring, []Kinds{Strings, Ints, Ints | Nulls}, 0, Strings},
		{StringSubstring, []Kinds{Strings, Ints | Nulls}, Fails, Strings},
		{MapGet, []Kinds{Maps, Scalars}, Reads, AnyKind},
		{MapGet, []Kinds{Maps, Funcs}, Fails | Reads, AnyKind},
		{MapSetQuiet, []Kinds{Maps, Instances, Ints}, Calls, Nulls},
		{ArrayContains, []Kinds{Arrays, Ints}, Reads, Bools},
		{ArrayContains, []Kinds{Arrays, Nulls}, Reads | Volatile, Bools},
		{Equals, []Kinds{Strings, Strings}, 0, Bools},
		{Equals, []Kinds{Maps, Maps}, Calls, Bools},
		{Str, []Kinds{Maps}, Reads, Strings},
	} {
		assert.Equal(t, c.effects, c.id.Builtin().EffectsOn(c.args...), "%s%v", c.id.Name(), c.args)
		assert.Equal(t, c.result, c.id.Builtin().ResultOn(c.args...), "%s%v", c.id.Name(), c.args)
	}
}

func TestSourceIsAllButTheTests(t *testing.T) {
	onDisk, err := filepath.Glob("*.go")
	require.NoError(t, err)
	embedded, err := fs.Glob(Source, "*")
	require.NoError(t, err)
	assert.Equal(t, slices.DeleteFunc(onDisk, func(name string) bool { return strings.HasSuffix(name, "_test.go") }), embedded)
}

func BenchmarkCatalogue(b *testing.B) {
	for b.Loop() {
		newCatalogue()
	}
}
