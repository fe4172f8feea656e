package resolve

import (
	"strings"

	"github.com/hkc/hkc/irdefs/builtin"
)

// function is [builtinFunction], but an extern hides a built-in of the table.
func (r *resolver) function(name string) *builtin.Builtin {
	for _, b := range r.externs {
		if b.Name == name {
			return b
		}
	}
	return builtinFunction(name)
}

// functionNames is [builtinNames] with the externs.
func (r *resolver) functionNames(prefix string) []string {
	names := builtinNames(prefix)
	for _, b := range r.externs {
		if rest, ok := strings.CutPrefix(b.Name, prefix); ok {
			names = append(names, rest)
		}
	}
	return names
}
