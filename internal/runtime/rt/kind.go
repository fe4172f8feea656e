package rt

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
func (k Kind) Set() KindSet { return 1 << k }

// KindSet is a set of kinds, with bit 1<<Kind for each member.
type KindSet uint16

// Sets of one kind, and common unions.
const (
	Nulls KindSet = 1 << iota
	Ints
	Floats
	Bools
	Strings
	Arrays
	Maps
	Instances
	Variants
	Funcs
	Others
	Cells

	Numbers = Ints | Floats
	AnyKind = Cells<<1 - 1

	// References are the kinds that are shared, not copied.
	References = Arrays | Maps | Instances | Variants | Funcs | Others
	// TextCallers are the kinds whose display text may run a user's toString.
	TextCallers = Arrays | Instances | Variants | Others
)

// Has reports whether k is in the set.
func (s KindSet) Has(k Kind) bool { return s&(1<<k) != 0 }

// String lists the members, as in "Integer or Float".
func (s KindSet) String() string {
	if s == AnyKind {
		return "any"
	}
	var names []string
	for k := range numKinds {
		if s.Has(k) {
			names = append(names, k.String())
		}
	}
	return strings.Join(names, " or ")
}

// KindNamed returns the built-in kind that a type test such as is("Int") names.
func KindNamed(name string) (Kind, bool) {
	switch name {
	case "Integer", "Int", "I64", "IntegerBox":
		return KindInt, true
	case "Float", "F64", "FloatBox":
		return KindFloat, true
	case "Bool", "Boolean", "BoolBox":
		return KindBool, true
	case "String", "StringBox":
		return KindString, true
	case "Void", "Unit", "VoidBox", "NullBox":
		return KindNull, true
	case "ArrayBox":
		return KindArray, true
	case "MapBox":
		return KindMap, true
	case AnyInstance:
		return KindInstance, true
	}
	return 0, false
}
