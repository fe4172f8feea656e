package irdefs

import "slices"

// A Form is one kind of node or instruction. Each IR numbers its own.
type Form uint8

// A FormSet is a set of forms. The zero FormSet is empty.
type FormSet [4]uint64

// Add puts a form in the set.
func (s *FormSet) Add(form Form) { s[form/64] |= 1 << (form % 64) }

// Has reports whether a form is in the set.
func (s *FormSet) Has(form Form) bool { return s[form/64]&(1<<(form%64)) != 0 }

// Meets reports whether the sets have a form in common.
func (s *FormSet) Meets(t *FormSet) bool { return s[0]&t[0]|s[1]&t[1]|s[2]&t[2]|s[3]&t[3] != 0 }

// A Language is the programs of an IR that use only certain forms and keep
// certain invariants. Its checker follows from its declaration.
type Language struct {
	Name string
	IR   *IR

	allowed [256]bool
	holds   []*Invariant
}

// A Difference is one way in which a language departs from its parent.
type Difference func(*Language)

// Language declares a language from nothing.
func (ir *IR) Language(name string, differences ...Difference) *Language {
	return (&Language{IR: ir}).Derive(name, differences...)
}

// Full declares the language that has every form of the IR.
func (ir *IR) Full(name string) *Language {
	l := &Language{Name: name, IR: ir}
	for form := range ir.Forms {
		l.allowed[form] = true
	}
	return l
}

// Derive declares a language by how it differs from l.
func (l *Language) Derive(name string, differences ...Difference) *Language {
	child := &Language{Name: name, IR: l.IR, allowed: l.allowed, holds: slices.Clone(l.holds)}
	for _, apply := range differences {
		apply(child)
	}
	return child
}

// Plus adds forms.
func Plus(forms ...Form) Difference { return allow(forms, true) }

// Minus removes forms.
func Minus(forms ...Form) Difference { return allow(forms, false) }

func allow(forms []Form, allowed bool) Difference {
	return func(l *Language) {
		for _, form := range forms {
			l.allowed[form] = allowed
		}
	}
}

// Holds adds invariants.
func Holds(invariants ...*Invariant) Difference {
	return func(l *Language) { l.holds = append(l.holds, invariants...) }
}

// Invariants returns what is true of a program in l, beyond [IR.Always].
func (l *Language) Invariants() []*Invariant {
	invariants := append(make([]*Invariant, 0, 128), l.holds...)
	for form, absent := range l.IR.absent {
		if absent != nil && !l.allowed[form] {
			invariants = append(invariants, absent)
		}
	}
	return slices.Clone(invariants)
}
