package rt

import (
	"math"
	"slices"
)

func mathMethods() section {
	functions, asMethods := mathFunctions(), mathFunctions()
	for i, f := range functions {
		functions[i].Name, functions[i].Doc = "Math."+f.Name, "" // the method documents both
		asMethods[i].Fn = func(r *Runtime, a []Value) Value { return f.Fn(r, a[1:]) }
	}
	return section{
		title:    "MathBox",
		intro:    "Each method is also a function, such as `Math.sqrt(2)`, unless the program declares `Math`.",
		builtins: slices.Concat([]Builtin{stateless(mathBox)}, methods("MathBox", Others, asMethods...), functions),
	}
}

func mathFunctions() []Builtin {
	x, y := param("x", Numbers), param("y", Numbers)
	unary := func(name, doc string, f func(float64) float64) Builtin {
		return Builtin{
			Name: name, Params: params(x), Result: Floats, Doc: doc,
			Fn: func(_ *Runtime, a []Value) Value { return Float(f(a[0].Number())) },
		}
	}
	return append([]Builtin{
		unary("sqrt", "The square root.", math.Sqrt),
		unary("sin", "The sine of an angle in radians.", math.Sin),
		unary("cos", "The cosine.", math.Cos),
		unary("tan", "The tangent.", math.Tan),
		unary("exp", "e to the power `x`.", math.Exp),
		unary("log", "The natural logarithm.", math.Log),
		unary("log10", "The logarithm to base 10.", log10),
		{
			Name: "pow", Params: params(x, y), Result: Floats, Doc: "`x` to the power `y`.",
			Fn: func(_ *Runtime, a []Value) Value { return Float(math.Pow(a[0].Number(), a[1].Number())) },
		},
		{Name: "getPi", Result: Floats, Doc: "π.", Fn: func(*Runtime, []Value) Value { return Float(math.Pi) }},
		{Name: "getE", Result: Floats, Doc: "e.", Fn: func(*Runtime, []Value) Value { return Float(math.E) }},
		{Name: "abs", Params: params(x), Result: Numbers, Doc: "The absolute value, of the same type.", Fn: absolute},
		{
			Name: "min", Params: params(x, y), Result: Numbers, Doc: "The smaller; an Integer if both are.",
			Fn: func(_ *Runtime, a []Value) Value {
				if a[0].IsInt() && a[1].IsInt() {
					return Int(min(a[0].Int(), a[1].Int()))
				}
				return Float(min(a[0].Number(), a[1].Number()))
			},
		},
		{
			Name: "max", Params: params(x, y), Result: Numbers, Doc: "The larger; an Integer if both are.",
			Fn: func(_ *Runtime, a []Value) Value {
				if a[0].IsInt() && a[1].IsInt() {
					return Int(max(a[0].Int(), a[1].Int()))
				}
				return Float(max(a[0].Number(), a[1].Number()))
			},
		},
	}, roundings(x)...)
}

// log10 is exact on powers of ten, where Go's gives 2.9999999999999996 for 1000.
func log10(x float64) float64 {
	log := math.Log10(x)
	if nearest := math.Round(log); x > 0 && math.Pow10(int(saturate(nearest))) == x {
		return nearest
	}
	return log
}
