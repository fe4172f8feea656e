package interp

import (
	"github.com/hkc/hkc/internal/engine/image"
	"github.com/hkc/hkc/internal/runtime/library"
	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/op"
)

// evaluate returns the result of an instruction whose operands are a.
func (fr *frame) evaluate(in *op.Instr, a []rt.Value) rt.Value {
	switch in.Op {
	case op.Call:
		return fr.call(fr.decls.Signature(in.Name).Index, a)
	case op.Invoke:
		return fr.rt.CallMethod(in.Name, a...)
	case op.Apply:
		return fr.rt.Apply(a...)
	case op.Protect:
		return rt.Protect(func() rt.Value { return fr.traced(func() rt.Value { return fr.rt.Apply(a...) }) })
	case op.GetGlobal, op.SetGlobal, op.Load, op.Store, op.Closure:
		return fr.variable(in, a)
	case op.Alloc:
		return fr.rt.New(fr.class(in))
	case op.Instance:
		return fr.rt.Singleton(fr.class(in))
	case op.Variant:
		return fr.rt.NewWith(fr.class(in), a...)
	}
	fr.checkAssumption(in, a)
	return Apply(fr.rt, in, a)
}

func (fr *frame) class(in *op.Instr) int { return image.ClassID(fr.decls.Class(in.Name)) }

// variable runs the instructions that deal with the machine's own storage.
func (fr *frame) variable(in *op.Instr, a []rt.Value) rt.Value {
	global, _ := fr.decls.Global(in.Name)
	switch in.Op {
	case op.GetGlobal:
		return fr.globals[global]
	case op.SetGlobal:
		fr.globals[global] = a[0]
	case op.Load:
		return fr.slots[in.Int]
	case op.Store:
		if fr.slots == nil {
			fr.slots = map[int32]rt.Value{}
		}
		fr.slots[in.Int] = a[0]
	case op.Closure:
		f := fr.decls.Signature(in.Name)
		if fewest, ok := fr.captures[f.Index]; !ok || len(a) < fewest {
			fr.captures[f.Index] = len(a)
		}
		return rt.NewClosure(f.Index, len(f.Params)-1, a...)
	}
	return rt.Null()
}

// checkAssumption tests what an instruction takes for granted of its first
// operand, and no type proves.
func (fr *frame) checkAssumption(in *op.Instr, a []rt.Value) {
	holds := true
	switch in.Op {
	case op.Payload:
		holds = a[0].Kind() == rt.KindVariant && uint(in.Int) < uint(len(fr.rt.Class(a[0].ClassID()).Slots))
	case op.Captured:
		holds = a[0].IsFunc() && uint(in.Int) < uint(fr.captures[a[0].FuncIndex()])
	case op.GetCell, op.SetCell:
		holds = a[0].Kind() == rt.KindCell
	case op.Builtin:
		b := rt.Lookup(in.Name)
		ofBox := b.Owner != "" && b.Params[0].Accepts == rt.Others
		holds = !ofBox || a[0].Kind() != rt.KindOther || fr.rt.TypeName(a[0]) == b.Owner
	}
	if !holds {
		fr.faultf("%s is %s, which lacks what the instruction assumes", fr.f.ValueText(in.Args[0]), fr.rt.TypeName(a[0]))
	}
}

// Apply returns the result of an instruction that needs nothing but the runtime
// and its operands, a. That excludes those that name a function, a class to
// make, a global or a slot, and those that call.
func Apply(r *library.Runtime, in *op.Instr, a []rt.Value) rt.Value {
	if operator, ok := Operator(in.Op); ok {
		if operator >= rt.OpEq {
			return rt.Bool(r.Compare(operator, a[0], a[1], in.Int == op.Flipped))
		}
		return r.Binary(operator, a[0], a[1])
	}
	switch in.Op {
	case op.Copy:
		return a[0]
	case op.Select:
		if a[0].Bool() {
			return a[1]
		}
		return a[2]
	case op.Neg, op.INeg, op.FNeg:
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
		return r.Call(rt.Lookup(in.Name), a...)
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
		panic("interp: " + op.Name(in.Op) + " needs a running program")
	}
	return rt.Null()
}

// Operator returns the binary operator that a generic or typed code performs.
func Operator(code op.Code) (rt.Operator, bool) {
	switch {
	case op.Add <= code && code <= op.Ge:
		return rt.Operator(code - op.Add), true
	case op.IAdd <= code && code <= op.IGe:
		return rt.Operator(code - op.IAdd), true
	case op.FAdd <= code && code <= op.FDiv:
		return rt.Operator(code - op.FAdd), true
	case op.FEq <= code && code <= op.FGe:
		return rt.OpEq + rt.Operator(code-op.FEq), true
	}
	return 0, false
}
