package op

import (
	"math/bits"

	"github.com/hkc/hkc/irdefs/builtin"
)

// Kinds is a set of the kinds of value that exist at run time.
type Kinds = builtin.Kinds

// The sets of one kind, and common unions.
const (
	Nulls     = builtin.Nulls
	Ints      = builtin.Ints
	Floats    = builtin.Floats
	Bools     = builtin.Bools
	Strings   = builtin.Strings
	Arrays    = builtin.Arrays
	Maps      = builtin.Maps
	Instances = builtin.Instances
	Variants  = builtin.Variants
	Funcs     = builtin.Funcs
	Others    = builtin.Others // built-in boxes, weak references, futures and failures
	Cells     = builtin.Cells

	AnyKind = builtin.AnyKind
	Numbers = builtin.Numbers
	Scalars = builtin.Scalars
	Classed = builtin.Classed
)

var kindNames = [...]string{
	"null", "int", "float", "bool", "string", "array", "map", "instance", "variant", "func", "other", "cell",
}

// KindName returns how the text form spells a kind.
func KindName(kind builtin.Kind) string { return kindNames[kind] }

// A Type is a proven fact about a variable: the set of values that it can
// hold. The zero Type is the empty set, for a variable that no run reaches.
type Type struct {
	Kinds Kinds

	// Class, unless 0, narrows the Classed kinds to the [Class] with that ID.
	Class int32
}

// Any returns the type that says nothing.
func Any() Type { return Type{Kinds: AnyKind} }

// Only reports whether every value of t is of one of the kinds.
func (t Type) Only(kinds Kinds) bool { return t.Kinds&^kinds == 0 }

// May reports whether some value of t is of one of the kinds.
func (t Type) May(kinds Kinds) bool { return t.Kinds&kinds != 0 }

// Within reports whether every value of t is also one of u.
func (t Type) Within(u Type) bool {
	return t.Only(u.Kinds) && (u.Class == 0 || u.Class == t.Class || !t.May(Classed))
}

// Union returns the narrowest type that holds both t and u.
func (t Type) Union(u Type) Type {
	both := Type{Kinds: t.Kinds | u.Kinds}
	if !u.May(Classed) || t.Class == u.Class {
		both.Class = t.Class
	} else if !t.May(Classed) {
		both.Class = u.Class
	}
	return both
}

// Intersect returns the values that t and u share.
func (t Type) Intersect(u Type) Type {
	both := Type{t.Kinds & u.Kinds, max(t.Class, u.Class)}
	if t.Class != 0 && u.Class != 0 && t.Class != u.Class {
		both.Kinds &^= Classed
	}
	if !both.May(Classed) {
		both.Class = 0
	}
	return both
}

// Keep returns the values of t that are of one of the kinds.
func (t Type) Keep(kinds Kinds) Type { return t.Intersect(Type{Kinds: kinds}) }

// Exact reports whether all values of t have one kind and, if that is a Classed
// kind, one class. They then have the same methods, built-in boxes aside.
func (t Type) Exact() bool {
	return bits.OnesCount16(uint16(t.Kinds)) == 1 && (t.Class != 0 || !t.May(Classed))
}
