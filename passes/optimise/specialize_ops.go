package optimise

import (
	"slices"

	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/registry"
)

// SpecializeOps replaces an operation on values of any type by the one for the
// types that are proven, which needs no test at run time.
//
//	%3 = add %i.1:int, 1                %3 = iadd %i.1, 1
//	%4 = add "n=", %3              =>   %4 = concat "n=", %3
//	%5 = getfield @y %p.2:@Point        %5 = getslot @y #1 %p.2
var SpecializeOps = &registry.Pass{
	Name: "specialize-ops",
	Doc:  "use typed operations and slots where types are proven",
	From: mir.IR,
	To:   mir.IR,
	Run: registry.EachFunc(func(_ *registry.Context, f *mir.Func) bool {
		return f.Rewrite(func(e *mir.Editor, in *op.Instr) bool {
			changed := specializeOperator(f, e, in) || specializeAccess(f, in)
			if changed && in.Dst != op.None {
				f.Narrow(in.Dst, f.ResultType(in, f.TypeOf))
			}
			return changed
		})
	}),
}

var onFloats = [op.NumCodes]op.Code{
	op.Add: op.FAdd, op.Sub: op.FSub, op.Mul: op.FMul, op.Div: op.FDiv, op.Neg: op.FNeg,
	op.Eq: op.FEq, op.Ne: op.FNe, op.Lt: op.FLt, op.Le: op.FLe, op.Gt: op.FGt, op.Ge: op.FGe,
}

func specializeOperator(f *mir.Func, e *mir.Editor, in *op.Instr) bool {
	if in.Op < op.Add || in.Op > op.Truthy {
		return false
	}
	a, b := f.TypeOf(in.Args[0]), f.TypeOf(in.Args[len(in.Args)-1])
	switch both := a.Union(b); {
	case both.Only(op.Ints) && in.Op == op.Truthy:
		in.Become(op.INe, in.Args[0], f.Int(0))
	case both.Only(op.Ints) && in.Op == op.BitNot:
		in.Become(op.IXor, in.Args[0], f.Int(-1))
	case both.Only(op.Ints):
		in.Become(in.Op-op.Add+op.IAdd, in.Args...)
	case both.Only(op.Floats) && onFloats[in.Op] != op.Copy:
		in.Become(onFloats[in.Op], in.Args...)
	case both.Kinds == op.Numbers && a.Exact() && b.Exact() && in.Op <= op.Div: // only arithmetic converts
		for i, v := range in.Args {
			if f.TypeOf(v).Only(op.Ints) {
				in.Args[i] = e.Insert(op.Instr{Op: op.ToFloat, Args: []op.Value{v}})
			}
		}
		in.Become(onFloats[in.Op], in.Args...)
	case in.Op == op.Add && (a.Only(op.Strings) || b.Only(op.Strings)):
		in.Become(op.Concat, in.Args...)
	default:
		return false
	}
	return true
}

func specializeAccess(f *mir.Func, in *op.Instr) bool {
	if in.Op != op.GetField && in.Op != op.SetField && in.Op != op.Index && in.Op != op.SetIndex {
		return false
	}
	object, store := f.TypeOf(in.Args[0]), in.Op == op.SetField || in.Op == op.SetIndex
	named := in.Op == op.GetField || in.Op == op.SetField
	useBuiltin := func(get, set string) {
		if in.Op, in.Name = op.Builtin, get; store {
			in.Name = set
		}
	}
	switch {
	case object.Kinds == op.Maps:
		if named {
			in.Args = slices.Insert(in.Args, 1, f.Str(in.Name))
		}
		useBuiltin("MapBox.get", "MapBox.set-quiet")
	case object.Kinds == op.Arrays && !named && f.TypeOf(in.Args[1]).Only(op.Ints):
		useBuiltin("ArrayBox.get", "ArrayBox.set")
	case object.Kinds == op.Instances && object.Exact() && named:
		class := f.Decls.ClassOf(object)
		slot := class.Slot(in.Name)
		if slot < 0 || class.HasGetter(in.Name) || store && class.Slots[slot].Weak {
			return false
		}
		if in.Op, in.Int = op.GetSlot, int32(slot); store {
			in.Op = op.SetSlot
		}
	default:
		return false
	}
	return true
}
