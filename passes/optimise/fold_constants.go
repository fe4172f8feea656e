package optimise

import (
	"github.com/hkc/hkc/internal/operation"
	"github.com/hkc/hkc/irdefs/builtin"
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/registry"
)

// FoldConstants computes the operations whose operands are constants, and the
// tests that proven types decide. It computes with the runtime itself, so it
// cannot disagree with a run, and it leaves an operation that would fail.
//
//	%1 = mul 6, 7              %1 = copy 42
//	%2 = eq %n.4:int, null     %2 = copy false
//	%3 = div %1, 0        =>   %3 = div 42, 0
var FoldConstants = &registry.Pass{
	Name: "fold-constants",
	Doc:  "compute operations on constants, and tests that types decide",
	From: mir.IR,
	To:   mir.IR,
	Run:  registry.EachFunc(foldConstants),
}

func foldConstants(_ *registry.Context, f *mir.Func) (changed bool) {
	var known op.Renaming // lets one sweep fold a whole chain
	for in := range f.Instrs() {
		if known != nil {
			known.Apply(in.Args)
		}
		if in.Op == op.Copy || in.Dst == op.None {
			continue
		}
		result, ok := operation.Fold(f.Func, in)
		if !ok {
			result, ok = decideByType(f, in)
		}
		if !ok {
			continue
		}
		in.BecomeCopy(result)
		if changed = true; f.Replaces(result, in.Dst) {
			if known == nil {
				known = make(op.Renaming, f.NumVars())
			}
			known[in.Dst] = result
		}
	}
	return changed
}

func decideByType(f *mir.Func, in *op.Instr) (result op.Value, decided bool) {
	if len(in.Args) == 0 {
		return op.None, false
	}
	switch t := f.TypeOf(in.Args[0]); in.Op {
	case op.Eq, op.Ne:
		if u := f.TypeOf(in.Args[1]); t.Kinds == op.Nulls && u.Kinds == op.Nulls {
			return op.BoolValue(in.Op == op.Eq), true
		} else if equalTo(t).Intersect(u).Kinds == 0 {
			return op.BoolValue(in.Op == op.Ne), true
		}
	case op.Is:
		may, must := f.Decls.Tested(in.Name)
		return op.BoolValue(t.Within(must)), t.Within(must) || t.Intersect(may).Kinds == 0
	case op.As:
		_, must := f.Decls.Tested(in.Name)
		return in.Args[0], t.Within(must)
	case op.NonNull:
		return in.Args[0], f.Effects(in) == 0
	case op.Builtin:
		return in.Args[0], builtin.Lookup(in.Name).Flow == builtin.Identity && f.Effects(in) == 0
	case op.Truthy:
		return in.Args[0], t.Only(op.Bools)
	}
	return op.None, false
}

// equalTo returns the values that may be == to one of type t. An Integer may
// equal a Float, and a dead weak reference equals null.
func equalTo(t op.Type) op.Type {
	for _, alike := range [...]op.Kinds{op.Numbers, op.Nulls | op.Others} {
		if t.May(alike) {
			t.Kinds |= alike
		}
	}
	return t
}
