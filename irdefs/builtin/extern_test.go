package builtin

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAnExternIsItsFullName(t *testing.T) {
	const name = "Text.find(String, Integer or null): Bool [fails]"
	read := Lookup(name)
	require.NotNil(t, read)
	declared, err := Extern("Text.find", []Kinds{Strings, Ints | Nulls}, Bools, Fails)
	require.NoError(t, err)
	assert.Same(t, declared, read)
	assert.Equal(t, "Text.find", read.ShownName())

	assert.Equal(t, Fails|IO, Lookup("now(): Integer [io]").EffectsOn())
	for _, wrong := range []string{"f(", "f(): ", "f(ArrayBox): null", "f(null or Integer): null", "f(): null [odd]", "(): null"} {
		assert.Nil(t, Lookup(wrong), wrong)
	}
}
