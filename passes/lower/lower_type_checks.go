package lower

import (
	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/builtin"
	"github.com/hkc/hkc/irdefs/lir"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/registry"
)

// LowerTypeChecks turns tests of a type into comparisons of a value's halves, and the
// instructions that pass a value on if it has some type into checks.
//
//	%3 = runtime nonnull @"..."(@Node|null)        %4:bool = differ %n.1, nil
//	     %n.1, %n.2                           =>   check %4 else nonnull @"..."(@Node|null) %n.1, %n.2
var LowerTypeChecks = &registry.Pass{
	Name:   "lower-type-checks",
	Doc:    "turn type tests into comparisons, and casts into checks",
	From:   lir.IR,
	To:     lir.IR,
	Breaks: anyForm(),
	Run:    fastPaths(lowerTypeCheck, op.Is, op.As, op.NonNull, op.Builtin),
}

func lowerTypeCheck(x *expansion) {
	pass := func(t op.Type) {
		x.certain = true
		x.arm(func() lir.Pair { return x.narrow(0, t) })
	}
	switch x.site.Op {
	case op.NonNull:
		x.arm(func() lir.Pair {
			// The site fails only on null, so the check need not keep the value.
			present := x.Op(lir.Differ, x.args[0].Ref, lir.Nil)
			absent := []lir.Pair{null(&x.Builder)}
			x.Emit(x.SiteInstr(present, &lir.Site{Op: op.NonNull, Name: x.site.Name, Types: typesOf(absent), ReadOnly: true}, absent))
			return x.args[0]
		})
	case op.Is, op.As:
		switch may, must := x.Module.Tested(x.site.Name); {
		case !x.args[0].Type.Intersect(may).Within(must): // an enum of several variants, or a built-in box
		case x.site.Op == op.As:
			pass(must)
		default:
			x.arm(func() lir.Pair { return boolean(x.Is(x.args[0], must)) })
		}
	default:
		switch builtin.Lookup(x.site.Name).ID {
		case builtin.RangeBound:
			pass(op.Type{Kinds: op.Ints})
		case builtin.Failed:
			x.arm(func() lir.Pair { return boolean(x.isBox(x.args[0], rt.FailurePayload)) })
		case builtin.Rethrow:
			x.require(x.Op(lir.Not, x.isBox(x.args[0], rt.FailurePayload)))
			x.otherwise(x.args[0])
		}
	}
}

// isBox returns whether a value is the built-in box that has a payload.
func (x *expansion) isBox(p lir.Pair, payload uint64) lir.Value {
	if !p.Type.May(op.Others) {
		return lir.False
	}
	all := lir.True
	x.PayloadTests(p, 0, int64(payload), func(condition lir.Value) { all = x.Op(lir.Both, all, condition) })
	return all
}
