// Package irtest holds what the tests of the step, join and mir IRs share.
package irtest

import (
	"errors"
	"strings"
	"testing"

	"github.com/hashicorp/go-multierror"
	"github.com/stretchr/testify/require"

	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/source"
)

// Parse reads IR text that must be readable.
func Parse(t testing.TB, ir *irdefs.IR, text string) irdefs.Program {
	t.Helper()
	program, err := parse(ir, text)
	require.NoError(t, err)
	return program
}

func parse(ir *irdefs.IR, text string) (irdefs.Program, error) {
	files := &source.Set{}
	return ir.Parse(files, files.Add("f", text))
}

// Violations returns the text of each violation in a program.
func Violations(program irdefs.Program, inForce ...*irdefs.Invariant) (texts []string) {
	var all *multierror.Error
	if errors.As(irdefs.Check(program, inForce...), &all) {
		for _, err := range all.Errors {
			texts = append(texts, err.Error())
		}
	}
	return texts
}

// A Case is an edit that spoils sound IR text, and what must be said about it.
type Case struct{ Old, New, Want string }

// Spoil checks that sound is, and that each edit of it draws its complaint from
// the parser or the checker.
func Spoil(t *testing.T, ir *irdefs.IR, sound string, cases []Case, inForce ...*irdefs.Invariant) {
	t.Helper()
	require.Empty(t, Violations(Parse(t, ir, sound), inForce...))
	for _, c := range cases {
		require.Contains(t, sound, c.Old)
		program, err := parse(ir, strings.Replace(sound, c.Old, c.New, 1))
		if err != nil {
			require.EqualError(t, err, c.Want)
		} else {
			require.Contains(t, Violations(program, inForce...), c.Want)
		}
	}
}

// Fuzz checks that any text gives a positioned error or a program, that checking
// it doesn't panic, and that a sound one prints as text that reads back.
func Fuzz(f *testing.F, ir *irdefs.IR, seeds ...string) {
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		program, err := parse(ir, text)
		if err != nil {
			var faults source.Diagnostics
			require.ErrorAs(t, err, &faults)
			require.NotZero(t, faults[0].Position.Line)
			return
		}
		if len(Violations(program)) == 0 {
			printed := irdefs.Text(program)
			again := Parse(t, ir, printed)
			require.Empty(t, Violations(again))
			require.Equal(t, printed, irdefs.Text(again))
		}
	})
}
