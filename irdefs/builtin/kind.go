package builtin

import "strings"

// Kind is the run-time type of a value.
type Kind uint8

// The kinds of value.
const (
	KindNull Kind = iota
	KindInt
	KindFloat
	KindBool
	KindString
	KindArray
	KindMap
	KindInstance
	KindVariant // an enum value
	KindFunc
	KindOther // a built-in box, weak reference, future or failure
	KindCell  // a captured variable; programs never see one
	numKinds
)

var kindNames = [numKinds]string{
	"Void", "Integer", "Float", "Bool", "String", "ArrayBox", "MapBox",
	"Instance", "Enum", "Function", "Box", "Cell",
}

// String returns the name that messages use for the kind.
func (k Kind) String() string { return kindNames[k] }

// Set returns the set that holds k alone.
func (k Kind) Set() Kinds { return 1 << k }

// Kinds is a set of kinds.
type Kinds uint16

// The sets of one kind, and common unions.
const (
	Nulls     Kinds = 1 << KindNull
	Ints      Kinds = 1 << KindInt
	Floats    Kinds = 1 << KindFloat
	Bools     Kinds = 1 << KindBool
	Strings   Kinds = 1 << KindString
	Arrays    Kinds = 1 << KindArray
	Maps      Kinds = 1 << KindMap
	Instances Kinds = 1 << KindInstance
	Variants  Kinds = 1 << KindVariant
	Funcs     Kinds = 1 << KindFunc
	Others    Kinds = 1 << KindOther
	Cells     Kinds = 1 << KindCell

	AnyKind Kinds = 1<<numKinds - 1
	Numbers       = Ints | Floats
	Scalars       = Nulls | Numbers | Bools | Strings
	Classed       = Instances | Variants

	// References are the kinds that are shared, not copied.
	References = Arrays | Maps | Classed | Funcs | Others
	// TextCallers are the kinds whose display text may run a user's toString.
	TextCallers = Arrays | Classed | Others
	// BadKeys are the kinds whose display text is the same for different values, so
	// that they cannot be a map's key.
	BadKeys = Maps | Funcs | Others | Cells
)

// Has reports whether k is in the set.
func (s Kinds) Has(k Kind) bool { return s&(1<<k) != 0 }

// String lists the members, as in "Integer or Float".
func (s Kinds) String() string {
	if s == AnyKind {
		return "any"
	}
	var names []string
	for k := KindInt; k < numKinds; k++ {
		if s.Has(k) {
			names = append(names, k.String())
		}
	}
	if s.Has(KindNull) {
		names = append(names, "null")
	}
	return strings.Join(names, " or ")
}
