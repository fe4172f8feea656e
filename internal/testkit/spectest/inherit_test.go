package spectest

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hkc/hkc"
	"github.com/hkc/hkc/irdefs"
)

// manyHeirs makes a program inherit too many methods for them to be copied.
func manyHeirs(count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, "\nbox Wide { wide%[1]d() { return %[1]d } }\nbox Heir%[1]d from Wide { }", i)
	}
	return text.String()
}

func TestLanguageWhenClassesLookInTheirAncestors(t *testing.T) {
	ran := 0
	for _, c := range readCases(t) {
		if entry := &c.files[0]; strings.Contains(string(entry.Data), " from ") && c.errors == nil && c.entry == entry.Name {
			entry.Data = fmt.Append(nil, string(entry.Data), manyHeirs(150))
			t.Run(c.name, c.run)
			ran++
		}
	}
	assert.Greater(t, ran, 5)
}

func TestInheritedMethodsTakeLinearSpace(t *testing.T) {
	lines := func(count int) int {
		text := manyHeirs(count) + "\nlocal all = []"
		for i := range count {
			text += fmt.Sprintf("\nall.push(new Heir%[1]d()) print(all[%[1]d].wide%[1]d())", i)
		}
		program, err := hkc.Compile(t.Context(), "a.hako", text, hkc.Options{})
		require.NoError(t, err)
		return strings.Count(irdefs.Text(program.MIR()), "\n")
	}
	assert.Less(t, lines(600), 4*lines(200))
}
