// Package operation says what an instruction computes from its operands. The
// constant folder, the checker of rewrite rules, the evaluator and the VM's slow
// paths all ask it, so they cannot disagree.
package operation

import (
	"github.com/hkc/hkc/internal/runtime/library"
	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/builtin"
	"github.com/hkc/hkc/irdefs/op"
)

// Apply returns the result of an instruction that needs nothing but the runtime
// and its operands, a. That excludes those that name a function, a class to
// make, a global or a slot, and those that call.
func Apply(r *library.Runtime, in *op.Instr, a []rt.Value) rt.Value {
	if operator, ok := Operator(in.Op); ok {
		if op.InfoOf(in.Op).Gives == op.Bools {
			return rt.Bool(r.Compare(operator, a[0], a[1], in.Int == op.Flipped))
		}
		return r.Binary(operator, a[0], a[1])
	}
	switch op.Generic(in.Op) {
	case op.Copy:
		return a[0]
	case op.Select:
		if a[0].Bool() {
			return a[1]
		}
		return a[2]
	case op.Neg:
		return r.Neg(a[0])
	case op.BitNot:
		return r.BitNot(a[0])
	case op.Truthy:
		return rt.Bool(r.Truthy(a[0]))
	case op.Is:
		return rt.Bool(r.Is(a[0], in.Name))
	case op.As:
		return r.As(a[0], in.Name)
	case op.NonNull:
		if a[0].IsNull() {
			panic(rt.NewError(in.Name))
		}
		return a[0]
	case op.Not:
		return rt.Bool(!a[0].Bool())
	case op.And:
		return rt.Bool(a[0].Bool() && a[1].Bool())
	case op.Or:
		return rt.Bool(a[0].Bool() || a[1].Bool())
	case op.IIn:
		return rt.Bool(uint64(a[1].Int())>>uint64(a[0].Int())&1 != 0)
	case op.ToFloat:
		return rt.Float(float64(a[0].Int()))
	case op.Concat:
		return r.Concat(a...)
	case op.Builtin:
		return r.Call(builtin.Lookup(in.Name), a...)
	case op.Fail:
		panic(rt.NewError(in.Name))
	}
	return access(r, in, a)
}

// access runs the instructions that read and write objects.
func access(r *library.Runtime, in *op.Instr, a []rt.Value) rt.Value {
	switch in.Op {
	case op.Payload, op.Captured, op.GetSlot:
		return *a[0].Slot(int(in.Int))
	case op.GetField:
		return r.GetField(a[0], in.Name)
	case op.GetProp:
		return r.GetProp(a[0], in.Name)
	case op.Index:
		return r.Index(a[0], a[1])
	case op.NewCell:
		return rt.NewCell(a[0])
	case op.GetCell:
		return *a[0].Cell()
	case op.SetField:
		r.SetField(a[0], in.Name, a[1])
	case op.SetSlot:
		*a[0].Slot(int(in.Int)) = a[1]
	case op.SetIndex:
		r.SetIndex(a[0], a[1], a[2])
	case op.SetCell:
		*a[0].Cell() = a[1]
	default:
		panic("operation: " + op.Name(in.Op) + " needs a running program")
	}
	return rt.Null()
}

// operators holds the runtime's operator for each instruction with a sign.
var operators = [op.NumCodes]rt.Operator{
	op.Add: rt.OpAdd, op.Sub: rt.OpSub, op.Mul: rt.OpMul, op.Div: rt.OpDiv, op.Mod: rt.OpMod,
	op.Shl: rt.OpShl, op.Shr: rt.OpShr, op.BitAnd: rt.OpBitAnd, op.BitOr: rt.OpBitOr, op.BitXor: rt.OpBitXor,
	op.Eq: rt.OpEq, op.Ne: rt.OpNe, op.Lt: rt.OpLt, op.Le: rt.OpLe, op.Gt: rt.OpGt, op.Ge: rt.OpGe,
}

// Operator returns the binary operator that a generic or typed code performs.
func Operator(code op.Code) (rt.Operator, bool) {
	code = op.Generic(code)
	return operators[code], op.InfoOf(code).Sign != ""
}
