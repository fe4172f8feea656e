package lower

import (
	"github.com/hkc/hkc/irdefs/lir"
	"github.com/hkc/hkc/irdefs/op"
)

// arithmetic holds the instruction of lir for each typed one of mir that has one.
var arithmetic = [op.NumCodes]lir.Code{
	op.Not: lir.Not, op.And: lir.Both, op.Or: lir.Either,

	op.IAdd: lir.Add, op.ISub: lir.Sub, op.IMul: lir.Mul, op.IDiv: lir.Div, op.IMod: lir.Mod, op.INeg: lir.Neg,
	op.IShl: lir.Shl, op.IShr: lir.Sar, op.IAnd: lir.And, op.IOr: lir.Or, op.IXor: lir.Xor,
	op.IEq: lir.Eq, op.INe: lir.Ne, op.ILt: lir.Lt, op.ILe: lir.Le, op.IGt: lir.Gt, op.IGe: lir.Ge,
	op.ToFloat: lir.ToFloat,

	op.FAdd: lir.FAdd, op.FSub: lir.FSub, op.FMul: lir.FMul, op.FDiv: lir.FDiv, op.FNeg: lir.FNeg,
	op.FEq: lir.FEq, op.FNe: lir.FNe, op.FLt: lir.FLt, op.FLe: lir.FLe, op.FGt: lir.FGt, op.FGe: lir.FGe,
}

// compute returns the result of a typed instruction of mir, whose operands are of the
// kind that it takes. It reports false for any other instruction.
func compute(b *lir.Builder, code op.Code, args []lir.Pair) (lir.Pair, bool) {
	info := op.InfoOf(code)
	if arithmetic[code] == lir.Copy && code != op.IIn {
		return lir.Pair{}, false
	}
	var room [2]lir.Value
	_, class := lir.Halves(op.Type{Kinds: info.Takes})
	payloads := room[:len(args)]
	for i, arg := range args {
		payloads[i] = b.Convert(arg.Payload, class)
	}
	switch op.Generic(code) {
	case op.IIn:
		bit := b.Op(lir.And, b.Op(lir.Shr, payloads[1], payloads[0]), b.Word(1))
		return boolean(b.Op(lir.Both, b.Op(lir.Below, payloads[0], b.Word(64)), b.Op(lir.Ne, bit, lir.Zero))), true
	case op.Div, op.Mod:
		if nonzero := truth(b, payloads[1]); nonzero != lir.True {
			operands := []lir.Pair{scalar(b, payloads[0]), scalar(b, payloads[1])}
			b.Emit(b.SiteInstr(nonzero, &lir.Site{Op: op.Generic(code), Types: typesOf(operands), ReadOnly: true}, operands))
		}
	}
	return scalar(b, b.Op(arithmetic[code], payloads...)), true
}

// truth returns whether a word or a Float is not zero.
func truth(b *lir.Builder, v lir.Value) lir.Value {
	if b.ClassOf(v) == lir.Float {
		return b.Op(lir.FNe, v, b.Float(0))
	}
	return b.Convert(v, lir.Bool)
}

// scalar returns the Integer, Float or Bool that a value is, by its class.
func scalar(b *lir.Builder, v lir.Value) lir.Pair {
	switch b.ClassOf(v) {
	case lir.Float:
		return lir.Pair{Ref: lir.FloatTag, Payload: v, Type: op.Type{Kinds: op.Floats}}
	case lir.Bool:
		return boolean(v)
	}
	return lir.Pair{Ref: lir.IntTag, Payload: v, Type: op.Type{Kinds: op.Ints}}
}

func boolean(v lir.Value) lir.Pair {
	return lir.Pair{Ref: lir.BoolTag, Payload: v, Type: op.Type{Kinds: op.Bools}}
}

func null(b *lir.Builder) lir.Pair { return b.Decided(op.Type{Kinds: op.Nulls}) }
