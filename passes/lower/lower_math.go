package lower

import (
	"github.com/hkc/hkc/irdefs/builtin"
	"github.com/hkc/hkc/irdefs/lir"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/registry"
)

// LowerMath computes in place the functions of numbers that every processor has an
// exact instruction for.
//
//	%2 = runtime builtin @Math.sqrt(float):float tag.float, %x.1   =>   %3:float = fsqrt %x.1
var LowerMath = &registry.Pass{
	Name:   "lower-math",
	Doc:    "compute square roots, absolute values, extremes and conversions in place",
	From:   lir.IR,
	To:     lir.IR,
	Breaks: anyForm(),
	Run: builtinPaths(map[builtin.ID]func(*expansion){
		builtin.MathSqrt: func(x *expansion) {
			x.only(func(args []lir.Pair) lir.Pair { return scalar(&x.Builder, x.Op(lir.FSqrt, x.number(args[0]))) }, op.Numbers)
		},
		builtin.IntToFloat: func(x *expansion) {
			x.only(func(args []lir.Pair) lir.Pair { return scalar(&x.Builder, x.number(args[0])) }, op.Ints)
		},
		builtin.MathAbs: absolute, builtin.IntAbs: absolute, builtin.FloatAbs: absolute,
		builtin.MathMin: extreme(lir.Lt, lir.FLt), builtin.MathMax: extreme(lir.Gt, lir.FGt),
		builtin.IntToInteger: rounding(lir.Copy, 0), builtin.FloatToInteger: rounding(lir.Copy, 0),
		builtin.MathFloor: rounding(lir.FGt, -1), builtin.FloatFloor: rounding(lir.FGt, -1),
		builtin.MathCeil: rounding(lir.FLt, 1), builtin.FloatCeil: rounding(lir.FLt, 1),
	}),
}

// byKind adds a path for Integers and one for Floats, as far as the built-in takes them.
func (x *expansion) byKind(ints, floats func(lir.Value) lir.Value) {
	of := func(f func(lir.Value) lir.Value, kind op.Kinds) path {
		return on(func(args []lir.Pair) lir.Pair { return scalar(&x.Builder, f(args[0].Payload)) }, kind&x.accepted(0))
	}
	x.choose(x.covers(op.Numbers), of(ints, op.Ints), of(floats, op.Floats))
}

func absolute(x *expansion) {
	x.byKind(
		func(n lir.Value) lir.Value { return x.Op(lir.Select, x.Op(lir.Lt, n, lir.Zero), x.Op(lir.Neg, n), n) },
		func(f lir.Value) lir.Value { return x.Op(lir.FAbs, f) })
}

// extreme picks the operand that is beyond the other. Equal Floats, which may be zeros of
// two signs, and NaN are left to the runtime.
func extreme(beyond, floatBeyond lir.Code) func(*expansion) {
	return func(x *expansion) {
		pick := func(code lir.Code, a, b lir.Value) lir.Pair {
			return scalar(&x.Builder, x.Op(lir.Select, x.Op(code, a, b), a, b))
		}
		x.choose(!x.args[0].Type.Union(x.args[1].Type).May(op.Floats),
			on(func(args []lir.Pair) lir.Pair { return pick(beyond, args[0].Payload, args[1].Payload) }, op.Ints, op.Ints),
			on(func(args []lir.Pair) lir.Pair {
				a, b := args[0].Payload, args[1].Payload
				x.when(x.Op(lir.FGt, x.Op(lir.FAbs, x.Op(lir.FSub, a, b)), x.Float(0)))
				return pick(floatBeyond, a, b)
			}, op.Floats, op.Floats))
	}
}

// rounding cuts a Float toward zero, and adds a step where that has overshot.
func rounding(overshot lir.Code, step int64) func(*expansion) {
	return func(x *expansion) {
		x.byKind(func(n lir.Value) lir.Value { return n }, func(f lir.Value) lir.Value {
			x.when(x.Op(lir.FLt, x.Op(lir.FAbs, f), x.Float(1<<62)))
			n := x.Op(lir.Truncate, f)
			if step == 0 {
				return n
			}
			return x.Op(lir.Select, x.Op(overshot, x.Op(lir.ToFloat, n), f), x.Op(lir.Add, n, x.Word(step)), n)
		})
	}
}
