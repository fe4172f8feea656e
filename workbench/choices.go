package workbench

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hkc/hkc/internal/util/spell"
)

// A choice is one of the values that a flag accepts.
type choice[T any] struct {
	name, doc string
	value     T
}

// choices is all the values of a flag, from which its help, its completion and
// its error message are made.
type choices[T any] []choice[T]

// String lists the names.
func (cs choices[T]) String() string { return strings.Join(cs.names(), ", ") }

func (cs choices[T]) names() (names []string) {
	for _, c := range cs {
		names = append(names, c.name)
	}
	return names
}

// lookup returns the value that a flag names.
func (cs choices[T]) lookup(flag, name string) (value T, err error) {
	if i := slices.Index(cs.names(), name); i >= 0 {
		return cs[i].value, nil
	}
	if near := spell.Nearest(name, cs.names()); near != "" {
		return value, Usagef("--%s has no choice %q; did you mean %q?", flag, name, near)
	}
	return value, Usagef("--%s has no choice %q; it takes %v", flag, name, cs)
}

func (cs choices[T]) complete(*cobra.Command, []string, string) (offers []cobra.Completion, _ cobra.ShellCompDirective) {
	for _, c := range cs {
		offers = append(offers, cobra.CompletionWithDesc(c.name, c.doc))
	}
	return offers, cobra.ShellCompDirectiveNoFileComp
}
