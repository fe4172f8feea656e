// Package trace shows what passes do: dumps, diffs, remarks and times. Each view
// is an observer of the runner.
package trace

import (
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/registry"
)

// A Snapshot is the text of a program at one moment.
type Snapshot struct {
	IR    *irdefs.IR
	Parts []Part
}

// A Part is the text of one function, or of the header, whose name is empty.
type Part struct{ Name, Text string }

// Take returns the text of a program as it is now.
func Take(p irdefs.Program) Snapshot {
	s := Snapshot{IR: p.IR()}
	var header irdefs.Printer
	if p.PrintHeader(&header); len(header.Lines) > 0 {
		s.Parts = append(s.Parts, Part{"", header.String()})
	}
	for i := range p.NumFuncs() {
		s.Parts = append(s.Parts, Part{p.Func(i).FuncName(), irdefs.FuncText(p.Func(i))})
	}
	return s
}

// Equal reports whether two snapshots have the same text.
func (s Snapshot) Equal(other Snapshot) bool {
	return s.IR == other.IR && slices.Equal(s.Parts, other.Parts)
}

// String returns the text, as [irdefs.Text] gives it.
func (s Snapshot) String() string {
	texts := make([]string, len(s.Parts))
	for i, part := range s.Parts {
		texts[i] = part.Text
	}
	return strings.Join(texts, "\n")
}

// Only returns the functions whose names contain name; all of s if it is empty.
func (s Snapshot) Only(name string) Snapshot {
	return s.without(func(part Part) bool { return !strings.Contains(part.Name, name) })
}

// Minus returns the parts of s that other lacks, or has with another text.
func (s Snapshot) Minus(other Snapshot) Snapshot {
	if s.IR != other.IR {
		return s
	}
	texts := other.byName()
	return s.without(func(part Part) bool { return texts[part.Name] == part.Text })
}

func (s Snapshot) without(drop func(Part) bool) Snapshot {
	return Snapshot{s.IR, slices.DeleteFunc(slices.Clone(s.Parts), drop)}
}

func (s Snapshot) byName() map[string]string {
	texts := make(map[string]string, len(s.Parts))
	for _, part := range s.Parts {
		texts[part.Name] = part.Text
	}
	return texts
}

// A Change is a program before and after a pass.
type Change struct{ Before, After Snapshot }

// Empty reports whether the text stayed the same.
func (c Change) Empty() bool { return c.Before.Equal(c.After) }

// Only narrows both sides, as [Snapshot.Only] does.
func (c Change) Only(name string) Change { return Change{c.Before.Only(name), c.After.Only(name)} }

// Named narrows both sides to the function of exactly this name.
func (c Change) Named(name string) Change {
	other := func(part Part) bool { return part.Name != name }
	return Change{c.Before.without(other), c.After.without(other)}
}

// Functions lists the names of the functions on either side, each once.
func (c Change) Functions() (names []string) {
	seen := map[string]bool{"": true}
	for _, part := range slices.Concat(c.Before.Parts, c.After.Parts) {
		if !seen[part.Name] {
			seen[part.Name], names = true, append(names, part.Name)
		}
	}
	return names
}

// Trimmed leaves out what is the same on both sides.
func (c Change) Trimmed() Change { return Change{c.Before.Minus(c.After), c.After.Minus(c.Before)} }

// Diff returns a unified diff of each function that changed. Two IRs have no
// lines in common, so after a lowering it returns the new text.
func (c Change) Diff() string {
	if c.Before.IR != c.After.IR {
		return c.After.String()
	}
	var diff strings.Builder
	add := func(name, before, after string) {
		if name == "" {
			name = "declarations"
		}
		diff.WriteString(udiff.Unified(name, name, before, after))
	}
	c = c.Trimmed()
	before, after := c.Before.byName(), c.After.byName()
	for _, part := range c.After.Parts {
		add(part.Name, before[part.Name], part.Text)
	}
	for _, part := range c.Before.Parts {
		if _, kept := after[part.Name]; !kept {
			add(part.Name, part.Text, "")
		}
	}
	return diff.String()
}

// Changes returns an observer that calls see after each pass with what the pass
// really did, whatever it reported.
func Changes(see func(*registry.Event, Change) error) registry.Observer {
	var change Change
	return func(e *registry.Event) error {
		change = Change{change.After, Take(e.Program)}
		if e.Pass == nil {
			return nil
		}
		return see(e, change)
	}
}
