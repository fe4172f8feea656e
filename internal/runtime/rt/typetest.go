package rt

import "cmp"

// The types that are meant for the compiler.
const (
	AnyInstance = "<instance>" // of the instances of every box
	AnyFunction = "<function>"
)

// IsBuiltinType reports whether a type test for name passes some built-in value.
func IsBuiltinType(name string) bool {
	_, isKind := KindNamed(name)
	return isKind || IsBoxName(name)
}

// Is reports whether v has a type, which is a built-in one or the unique name of
// a box, an enum or a variant. An enum value is both its enum and its variant.
func (r *Runtime) Is(v Value, name string) bool {
	switch k := v.Kind(); k {
	case KindInstance:
		return name == r.class(v.ClassID()).Name || name == AnyInstance
	case KindVariant:
		c := r.class(v.ClassID())
		return name == c.Name || name == c.Enum
	case KindOther:
		return name == boxNames[v.boxType()]
	default:
		named, ok := KindNamed(name)
		return ok && named == k
	}
}

// As returns v if it passes the type test, and fails otherwise.
func (r *Runtime) As(v Value, name string) Value { return r.cast(v, name, r.Is(v, name)) }

func (r *Runtime) cast(v Value, name string, passes bool) Value {
	if passes {
		return v
	}
	want, got := DisplayName(name), r.TypeName(v)
	if want == got {
		got = "another type of that name"
	}
	panic(Errorf("type cast failed: expected %s, got %s", want, got))
}

// IsNamed is the type test for a name that the program computes. Such a name
// belongs to no file, so the test fails if it cannot tell two declarations apart.
func (r *Runtime) IsNamed(v Value, name string) bool {
	if k := v.Kind(); k != KindInstance && k != KindVariant {
		return r.Is(v, name)
	}
	c := r.class(v.ClassID())
	if name != c.shown && name != r.TypeName(v) {
		return false
	}
	if c.namesake == namesakeUnknown {
		r.findNamesakes()
	}
	if c.namesake == namesakeExists {
		panic(Errorf("several files declare a type '%s', so a type test must name it with a string literal", r.TypeName(v)))
	}
	return true
}

// AsNamed is [Runtime.As] for a name that the program computes.
func (r *Runtime) AsNamed(v Value, name string) Value { return r.cast(v, name, r.IsNamed(v, name)) }

// A namesake says whether another box or enum is written like that of a class.
type namesake uint8

const (
	namesakeUnknown namesake = iota
	namesakeNone
	namesakeExists
)

func (r *Runtime) findNamesakes() {
	first, shared := map[string]string{}, map[string]bool{} // by the name as written
	for i := range r.classes {
		unique := cmp.Or(r.class(i).Enum, r.class(i).Name)
		written := DisplayName(unique)
		first[written] = cmp.Or(first[written], unique)
		shared[written] = shared[written] || first[written] != unique
	}
	for i := range r.classes {
		c := r.class(i)
		if c.namesake = namesakeNone; shared[DisplayName(cmp.Or(c.Enum, c.Name))] {
			c.namesake = namesakeExists
		}
	}
}
