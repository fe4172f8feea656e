package source

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
)

// String returns file:line:column, or "" for no position.
func (p Position) String() string {
	if p.File == nil {
		return ""
	}
	return fmt.Sprintf("%s:%d:%d", p.File.Name, p.Line, p.Column)
}

// Severity says whether a diagnostic stops compilation.
type Severity uint8

// The severities.
const (
	Error Severity = iota
	Warning
)

func (s Severity) String() string { return [...]string{"error", "warning"}[s] }

// A Diagnostic is a fault in a source file or in IR text.
type Diagnostic struct {
	Severity Severity
	Position Position
	Message  string
	Hint     string // the next step, where there is one
}

// Errorf returns an error diagnostic at p.
func (s *Set) Errorf(p Pos, format string, args ...any) Diagnostic {
	return Diagnostic{Position: s.Position(p), Message: fmt.Sprintf(format, args...)}
}

func (d Diagnostic) String() string {
	text := d.Severity.String() + ": " + d.Message
	if d.Position.File == nil {
		return text
	}
	return d.Position.String() + ": " + text
}

// Diagnostics is everything that one run found. As an error it holds at least
// one diagnostic of severity [Error].
type Diagnostics []Diagnostic

// Err returns ds if it holds an error, and nil if it holds only warnings.
func (ds Diagnostics) Err() error {
	if slices.ContainsFunc(ds, func(d Diagnostic) bool { return d.Severity == Error }) {
		return ds
	}
	return nil
}

// Sorted returns the diagnostics of one [Set] in the order of its text, without repeats.
// Those with no position come last.
func (ds Diagnostics) Sorted() Diagnostics {
	file := func(d Diagnostic) Pos {
		if d.Position.File == nil {
			return math.MaxInt32
		}
		return d.Position.File.base
	}
	return slices.Compact(slices.SortedFunc(slices.Values(ds), func(a, b Diagnostic) int {
		return cmp.Or(
			cmp.Compare(file(a), file(b)), a.Position.Line-b.Position.Line, a.Position.Column-b.Position.Column,
			cmp.Compare(a.Severity, b.Severity), strings.Compare(a.Message, b.Message), strings.Compare(a.Hint, b.Hint))
	}))
}

func (ds Diagnostics) Error() string {
	lines := make([]string, len(ds))
	for i, d := range ds {
		lines[i] = d.String()
	}
	return strings.Join(lines, "\n")
}
