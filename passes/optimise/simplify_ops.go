package optimise

import (
	"cmp"

	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/registry"
)

// SimplifyOps applies the identities that hold for proven types, and reads a
// payload or a capture straight from the instruction that stored it. No rule
// applies to an untyped operator: `x + 0` is not x when x is a String.
//
//	%2 = iadd %1, 0            %2 = copy %1
//	%4 = ilt %2, %3       =>   %4 = ilt %2, %3
//	%5 = not %4                %5 = ige %2, %3
var SimplifyOps = &registry.Pass{
	Name: "simplify-ops",
	Doc:  "apply algebraic identities to typed operations",
	From: mir.IR,
	To:   mir.IR,
	Run:  registry.EachFunc(simplifyOps),
}

// Ordered comparisons of Floats have no opposite: both are false for NaN.
var opposite = map[op.Code]op.Code{
	op.Eq: op.Ne, op.Ne: op.Eq, op.FEq: op.FNe, op.FNe: op.FEq,
	op.IEq: op.INe, op.INe: op.IEq, op.ILt: op.IGe, op.IGe: op.ILt, op.ILe: op.IGt, op.IGt: op.ILe,
}

// mirrored gives the same result with the operands exchanged.
var mirrored = map[op.Code]op.Code{
	op.IAdd: op.IAdd, op.IMul: op.IMul, op.IAnd: op.IAnd, op.IOr: op.IOr, op.IXor: op.IXor, op.And: op.And, op.Or: op.Or,
	op.Eq: op.Eq, op.Ne: op.Ne, op.IEq: op.IEq, op.INe: op.INe,
	op.ILt: op.IGt, op.IGt: op.ILt, op.ILe: op.IGe, op.IGe: op.ILe,
}

func simplifyOps(_ *registry.Context, f *mir.Func) (changed bool) {
	defs := f.Defs()
	for in := range f.Instrs() {
		if len(in.Args) == 2 && in.Args[0].IsConst() && in.Args[1].IsVar() {
			if code, ok := mirrored[in.Op]; ok {
				in.Become(code, in.Args[1], in.Args[0])
				changed = true
			}
		}
		if same := identity(f, defs, in); same != op.None {
			in.BecomeCopy(same)
			changed = true
		} else {
			changed = reduce(f, defs, in) || changed
		}
	}
	return changed
}

// identity returns a value at hand that equals the result, or None.
func identity(f *mir.Func, defs mir.Defs, in *op.Instr) op.Value {
	pick := func(when bool, v op.Value) op.Value {
		if when {
			return v
		}
		return op.None
	}
	switch args := in.Args; in.Op {
	case op.IAdd, op.ISub, op.IOr, op.IXor, op.IShl, op.IShr:
		return pick(args[1] == f.Int(0), args[0])
	case op.IMul:
		return cmp.Or(pick(args[1] == f.Int(1), args[0]), pick(args[1] == f.Int(0), args[1]))
	case op.IDiv:
		return pick(args[1] == f.Int(1), args[0])
	case op.And, op.Or:
		neutral := op.BoolValue(in.Op == op.And)
		return cmp.Or(pick(args[1] == neutral, args[0]), pick(args[1].IsConst(), args[1]))
	case op.Eq, op.Ne:
		return pick(args[1] == op.BoolValue(in.Op == op.Eq) && f.TypeOf(args[0]).Only(op.Bools), args[0])
	case op.Select:
		return cmp.Or(
			pick(args[0] == op.True || args[1] == args[2], args[1]),
			pick(args[0] == op.False, args[2]),
			pick(args[1] == op.True && args[2] == op.False, args[0]))
	case op.Not:
		if inner := defs.By(op.Not, args[0]); inner != nil {
			return inner.Args[0]
		}
	case op.Payload, op.Captured:
		made := defs.Of(args[0])
		if made != nil && (made.Op == op.Variant || made.Op == op.Closure) && int(in.Int) < len(made.Args) {
			return made.Args[in.Int]
		}
	}
	return op.None
}

// reduce turns an instruction into a simpler one, if there is one.
func reduce(f *mir.Func, defs mir.Defs, in *op.Instr) bool {
	switch args := in.Args; in.Op {
	case op.Not:
		if test := defs.Of(args[0]); test != nil && opposite[test.Op] != op.Copy {
			in.Become(opposite[test.Op], test.Args[0], test.Args[1])
			return true
		}
	case op.IAdd: // (x + 1) + 2 is x + 3, as Integers wrap
		if inner := defs.By(op.IAdd, args[0]); inner != nil && args[1].IsConst() && inner.Args[1].IsConst() {
			in.Become(op.IAdd, inner.Args[0], f.Int(f.Const(inner.Args[1]).Int+f.Const(args[1]).Int))
			return true
		}
	case op.IEq, op.INe, op.Eq, op.Ne:
		return testChoice(f, defs, in)
	}
	return false
}

// testChoice turns a test of `select c, 1, 0` against 1 into c. That is what a
// predicate that returns a number comes to, once it is inlined.
func testChoice(f *mir.Func, defs mir.Defs, in *op.Instr) bool {
	choice, want := defs.By(op.Select, in.Args[0]), in.Args[1]
	if choice == nil {
		return false
	}
	yes, no := choice.Args[1], choice.Args[2]
	if f.Const(yes).Kind != op.Ints || f.Const(no).Kind != op.Ints || yes == no || want != yes && want != no {
		return false
	}
	if (want == yes) == (in.Op == op.IEq || in.Op == op.Eq) {
		in.BecomeCopy(choice.Args[0])
	} else {
		in.Become(op.Not, choice.Args[0])
	}
	return true
}
