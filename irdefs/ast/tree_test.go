package ast

import (
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hkc/hkc/irdefs/tree"
)

func TestANodeIsLaidOutAsATreeNode(t *testing.T) {
	own, general := reflect.TypeFor[Node](), reflect.TypeFor[tree.Node]()
	require.Equal(t, general.NumField(), own.NumField())
	for i := range own.NumField() {
		a, b := own.Field(i), general.Field(i)
		assert.Equal(t, []any{b.Name, b.Offset, b.Type.Kind()}, []any{a.Name, a.Offset, a.Type.Kind()})
	}
}

func TestEachFormHasItsOwnProduction(t *testing.T) {
	require.Len(t, IR.Forms, int(endOfForms))
	for form, production := range productions {
		assert.Contains(t, production, "= ("+IR.Forms[form])
	}
}
