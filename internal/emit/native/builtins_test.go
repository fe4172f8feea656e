package native

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/hkc/hkc/irdefs/builtin"
)

func TestEveryTypedVariantHasAShortcut(t *testing.T) {
	for _, b := range builtin.All() {
		assert.Len(t, shortcuts[b.ID], len(b.Typed), b.FullName())
	}
}
