package builtin

// Param is a parameter of a built-in.
type Param struct {
	Name     string
	Accepts  Kinds // any other argument is an error
	Use      Use
	Optional bool

	// Direct is the kinds of argument that need no conversion and run no user code.
	Direct Kinds
}

// Use says what a call does with an argument, as far as that has effects.
type Use uint8

// The uses of an argument.
const (
	Plain      Use = iota
	Text           // it is converted to its display text first
	TextOrNull     // likewise, unless it is null
	Key            // it is converted to a map's key first
	Compared       // it is compared with ==, which can see a weak reference die
	Walked         // its contents are visited, which may run their toString or equals
	Called         // it is a function that the built-in calls
)

// effectsOn returns what passing an argument of the given kinds may do.
func (p *Param) effectsOn(kinds Kinds) (effects Effects) {
	if kinds&^p.Accepts != 0 {
		effects = Fails
	}
	switch kinds &= p.Accepts; {
	case p.Use == Text || p.Use == TextOrNull:
		effects |= DisplayEffects(kinds)
	case p.Use == Key:
		effects |= KeyEffects(kinds)
	case p.Use == Compared && kinds&(Nulls|Variants|Others) != 0:
		effects |= Volatile
	case p.Use == Walked && kinds&^Scalars != 0:
		effects |= Calls
	}
	return effects
}

func newParam(name string, accepts Kinds, use Use) Param {
	direct := [...]Kinds{
		Plain: AnyKind, Text: Strings, TextOrNull: Strings | Nulls, Key: Strings | Ints, Compared: AnyKind, Walked: Scalars,
		Called: 0,
	}
	return Param{Name: name, Accepts: accepts, Use: use, Direct: accepts & direct[use]}
}

func param(name string, accepts Kinds) Param { return newParam(name, accepts, Plain) }
func anything(name string) Param             { return newParam(name, AnyKind, Plain) }
func text(name string) Param                 { return newParam(name, AnyKind, Text) }
func textOrNull(name string) Param           { return newParam(name, AnyKind, TextOrNull) }

func optional(p Param) Param {
	p.Optional = true
	return p
}

func walked(name string, accepts Kinds) Param { return newParam(name, accepts, Walked) }

// position is an optional position in a String, which null leaves out.
func position(name string) Param { return optional(param(name, Ints|Nulls)) }
