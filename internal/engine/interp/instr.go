package interp

import (
	"github.com/hkc/hkc/internal/engine/image"
	"github.com/hkc/hkc/internal/operation"
	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/builtin"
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
	return operation.Apply(fr.rt, in, a)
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
		fr.noteCaptures(f.Index, len(a))
		return rt.NewClosure(f.Index, len(f.Params)-1, a...)
	}
	return rt.Null()
}

// noteCaptures records that a closure of a function holds so many values.
func (m *machine) noteCaptures(fn, count int) {
	if fewest, ok := m.captures[fn]; !ok || count < fewest {
		m.captures[fn] = count
	}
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
		b := builtin.Lookup(in.Name)
		ofBox := b.Owner != "" && b.Params[0].Accepts == builtin.Others
		holds = !ofBox || a[0].Kind() != rt.KindOther || fr.rt.TypeName(a[0]) == b.Owner
	}
	if !holds {
		fr.faultf("%s is %s, which lacks what the instruction assumes", fr.f.ValueText(in.Args[0]), fr.rt.TypeName(a[0]))
	}
}
