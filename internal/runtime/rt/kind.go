package rt

import "github.com/hkc/hkc/irdefs/builtin"

// Kind is the run-time type of a value.
type Kind = builtin.Kind

// The kinds of value.
const (
	KindNull     = builtin.KindNull
	KindInt      = builtin.KindInt
	KindFloat    = builtin.KindFloat
	KindBool     = builtin.KindBool
	KindString   = builtin.KindString
	KindArray    = builtin.KindArray
	KindMap      = builtin.KindMap
	KindInstance = builtin.KindInstance
	KindVariant  = builtin.KindVariant
	KindFunc     = builtin.KindFunc
	KindOther    = builtin.KindOther
	KindCell     = builtin.KindCell
)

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
	case AnyFunction:
		return KindFunc, true
	}
	return 0, false
}
