package library

import (
	"math"

	"github.com/hkc/hkc/internal/runtime/fmath"
	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/builtin"
)

var numberFunctions = table{
	builtin.IntToInteger:   identity,
	builtin.IntToFloat:     func(_ *Runtime, a []rt.Value) rt.Value { return rt.Float(a[0].Number()) },
	builtin.IntAbs:         absolute,
	builtin.FloatToInteger: rounder(math.Trunc),
	builtin.FloatToFloat:   identity,
	builtin.FloatAbs:       absolute,
	builtin.FloatFloor:     rounder(math.Floor),
	builtin.FloatCeil:      rounder(math.Ceil),
	builtin.FloatRound:     rounder(math.Round),

	builtin.NewMath:   stateless(rt.MathBox),
	builtin.MathSqrt:  unary(math.Sqrt), // IEEE 754 fixes its result
	builtin.MathSin:   unary(fmath.Sin),
	builtin.MathCos:   unary(fmath.Cos),
	builtin.MathTan:   unary(fmath.Tan),
	builtin.MathExp:   unary(fmath.Exp),
	builtin.MathLog:   unary(fmath.Log),
	builtin.MathLog10: unary(fmath.Log10),
	builtin.MathPow:   func(_ *Runtime, a []rt.Value) rt.Value { return rt.Float(fmath.Pow(a[0].Number(), a[1].Number())) },
	builtin.MathGetPi: func(*Runtime, []rt.Value) rt.Value { return rt.Float(math.Pi) },
	builtin.MathGetE:  func(*Runtime, []rt.Value) rt.Value { return rt.Float(math.E) },
	builtin.MathAbs:   absolute,
	builtin.MathFloor: rounder(math.Floor),
	builtin.MathCeil:  rounder(math.Ceil),
	builtin.MathRound: rounder(math.Round),
	builtin.MathMin: func(_ *Runtime, a []rt.Value) rt.Value {
		if a[0].IsInt() && a[1].IsInt() {
			return rt.Int(min(a[0].Int(), a[1].Int()))
		}
		return rt.Float(min(a[0].Number(), a[1].Number()))
	},
	builtin.MathMax: func(_ *Runtime, a []rt.Value) rt.Value {
		if a[0].IsInt() && a[1].IsInt() {
			return rt.Int(max(a[0].Int(), a[1].Int()))
		}
		return rt.Float(max(a[0].Number(), a[1].Number()))
	},
}

func unary(f func(float64) float64) Function {
	return func(_ *Runtime, a []rt.Value) rt.Value { return rt.Float(f(a[0].Number())) }
}

func absolute(_ *Runtime, a []rt.Value) rt.Value {
	if a[0].IsInt() {
		return rt.Int(max(a[0].Int(), -a[0].Int()))
	}
	return rt.Float(math.Abs(a[0].Float()))
}

func rounder(round func(float64) float64) Function {
	return func(_ *Runtime, a []rt.Value) rt.Value {
		if a[0].IsInt() {
			return a[0]
		}
		return rt.Int(rt.ToInteger(round(a[0].Float())))
	}
}
