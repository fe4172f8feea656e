package rt

import (
	"math"
	"slices"
)

func commonMethods() section {
	typeName := param("type", Strings)
	return section{
		title: "Every value",
		intro: "A box's own method of the same name comes first.",
		builtins: slices.Concat(methods(anyOwner, AnyKind, Builtin{
			Name: "toString", Aliases: aliases("str"), Effects: Fails | Reads | Calls, Result: Strings,
			Doc: "The display text. For an instance: its own `str` or `stringify`, else its name and `public` fields, as `A(1,s)`.",
			Fn:  func(r *Runtime, a []Value) Value { return r.defaultToString(a[0]) },
		}, Builtin{
			Name: "stringify", Effects: Fails | Reads | Calls, Result: Strings,
			Doc: "The value as JSON. For an instance, the same as `toString()`.",
			Fn: func(r *Runtime, a []Value) Value {
				if a[0].IsInstance() {
					return r.defaultToString(a[0])
				}
				return String(r.toJSON(a[0]))
			},
		}, Builtin{
			Name: "equals", Params: params(anything("other")), Effects: Reads, Result: Bools,
			Doc: "`==`. For an instance: whether `other` is of the same box and has equal `public` fields.",
			Fn:  func(r *Runtime, a []Value) Value { return Bool(r.defaultEquals(a[0], a[1])) },
		}, Builtin{
			Name: "is", Params: params(typeName), Effects: Fails, Result: Bools,
			Doc: "Whether the value has the named type.",
			Fn:  isType,
		}, Builtin{
			Name: "as", Params: params(typeName), Effects: Fails, Result: AnyKind,
			Doc: "The value if it has the named type, else an error. Never converts.",
			Fn:  asType,
		}), []Builtin{
			plainValue("StringBox", String("")), plainValue("IntegerBox", Int(0)), plainValue("BoolBox", Bool(false)),
			plainValue("NullBox", Null()), {
				Name: "new FloatBox", Params: params(optional(anything("x"))), Result: Floats,
				Doc: "`x` as a Float if it is a number, else 0.0.",
				Fn: func(_ *Runtime, a []Value) Value {
					if x := argument(a, 0, Null()); Numbers.Has(x.Kind()) {
						return Float(x.Number())
					}
					return Float(0)
				},
			},
		}),
	}
}

// plainValue declares a constructor such as `new IntegerBox(3)`, which wraps nothing.
func plainValue(box string, zero Value) Builtin {
	return Builtin{
		Name: "new " + box, Params: params(optional(anything("x"))), Result: zero.Kind().Set(),
		Doc: "`x` itself if it has that type, else the type's empty value.",
		Fn: func(_ *Runtime, a []Value) Value {
			if x := argument(a, 0, zero); x.Kind() == zero.Kind() {
				return x
			}
			return zero
		},
	}
}

func numberMethods() section {
	return section{
		title: "Integer and Float",
		intro: "A Float beyond the Integers converts to the nearest one, and NaN to 0.",
		builtins: slices.Concat(
			methods("Integer", Ints, numberConversions(Ints)...),
			methods("Float", Floats, numberConversions(Floats)...),
			methods("Float", Floats, roundings()...),
		),
	}
}

func numberConversions(kind KindSet) []Builtin {
	return []Builtin{{
		Name: "toInteger", Result: Ints,
		Doc: "The number as an Integer, cut toward zero.",
		Fn:  rounder(math.Trunc),
	}, {
		Name: "toFloat", Result: Floats,
		Doc: "The number as a Float.",
		Fn:  func(_ *Runtime, a []Value) Value { return Float(a[0].Number()) },
	}, {
		Name: "abs", Result: kind,
		Doc: "The absolute value.",
		Fn:  absolute,
	}}
}

func roundings(operand ...Param) []Builtin {
	return []Builtin{
		{Name: "floor", Params: operand, Result: Ints, Doc: "Rounds down.", Fn: rounder(math.Floor)},
		{Name: "ceil", Params: operand, Result: Ints, Doc: "Rounds up.", Fn: rounder(math.Ceil)},
		{Name: "round", Params: operand, Result: Ints, Doc: "Rounds to the nearest; halves go away from zero.", Fn: rounder(math.Round)},
	}
}

func absolute(_ *Runtime, a []Value) Value {
	if a[0].IsInt() {
		return Int(max(a[0].Int(), -a[0].Int()))
	}
	return Float(math.Abs(a[0].Float()))
}

func rounder(round func(float64) float64) func(*Runtime, []Value) Value {
	return func(_ *Runtime, a []Value) Value {
		if a[0].IsInt() {
			return a[0]
		}
		return Int(saturate(round(a[0].Float())))
	}
}

// saturate converts f the same way on every processor, which Go does not.
func saturate(f float64) int64 {
	switch {
	case math.IsNaN(f):
		return 0
	case f >= 1<<63:
		return math.MaxInt64
	case f <= -1<<63:
		return math.MinInt64
	}
	return int64(f)
}
