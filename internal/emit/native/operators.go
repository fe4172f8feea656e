package native

import (
	"github.com/hkc/hkc/irdefs/op"
)

// A formula is a Go expression over operands of one rep.
type formula struct {
	takes, gives rep
	format       string
}

var formulas = map[op.Code]formula{
	op.Not: {boolean, boolean, "!%s"},
	op.And: {boolean, boolean, "%s && %s"},
	op.Or:  {boolean, boolean, "%s || %s"},

	op.IAdd:    {integer, integer, "%s + %s"},
	op.ISub:    {integer, integer, "%s - %s"},
	op.IMul:    {integer, integer, "%s * %s"},
	op.IDiv:    {integer, integer, "rt.DivInt(%s, %s)"},
	op.IMod:    {integer, integer, "rt.ModInt(%s, %s)"},
	op.IShl:    {integer, integer, "%s << (%s & 63)"},
	op.IShr:    {integer, integer, "%s >> (%s & 63)"},
	op.IAnd:    {integer, integer, "%s & %s"},
	op.IOr:     {integer, integer, "%s | %s"},
	op.IXor:    {integer, integer, "%s ^ %s"},
	op.IEq:     {integer, boolean, "%s == %s"},
	op.INe:     {integer, boolean, "%s != %s"},
	op.ILt:     {integer, boolean, "%s < %s"},
	op.ILe:     {integer, boolean, "%s <= %s"},
	op.IGt:     {integer, boolean, "%s > %s"},
	op.IGe:     {integer, boolean, "%s >= %s"},
	op.INeg:    {integer, integer, "-%s"},
	op.IIn:     {integer, boolean, "support.In(%s, %s)"},
	op.ToFloat: {integer, float, "float64(%s)"},

	op.FAdd: {float, float, "%s + %s"},
	op.FSub: {float, float, "%s - %s"},
	op.FMul: {float, float, "float64(%s * %s)"}, // the conversion forbids a fused multiply-add
	op.FDiv: {float, float, "rt.DivFloat(%s, %s)"},
	op.FEq:  {float, boolean, "%s == %s"},
	op.FNe:  {float, boolean, "%s != %s"},
	op.FLt:  {float, boolean, "%s < %s"},
	op.FLe:  {float, boolean, "%s <= %s"},
	op.FGt:  {float, boolean, "%s > %s"},
	op.FGe:  {float, boolean, "%s >= %s"},
	op.FNeg: {float, float, "-%s"},
}

// typedOperation translates an operation on operands of a proven kind.
func typedOperation(code op.Code, args []expr) (expr, bool) {
	f, ok := formulas[code]
	if !ok {
		return expr{}, false
	}
	operands := make([]any, len(args))
	for i, arg := range args {
		operands[i] = arg.as(f.takes)
	}
	return exprf(f.gives, f.format, operands...), true
}

func typed(code op.Code, args ...expr) expr {
	e, _ := typedOperation(code, args)
	return e
}

// An operator is the runtime's name for a binary instruction, and its typed
// forms. A float of op.Copy means that there is none.
type operator struct {
	name       string
	int, float op.Code
}

var operators = map[op.Code]operator{
	op.Add:    {"OpAdd", op.IAdd, op.FAdd},
	op.Sub:    {"OpSub", op.ISub, op.FSub},
	op.Mul:    {"OpMul", op.IMul, op.FMul},
	op.Div:    {"OpDiv", op.IDiv, op.FDiv},
	op.Mod:    {"OpMod", op.IMod, op.Copy},
	op.Shl:    {"OpShl", op.IShl, op.Copy},
	op.Shr:    {"OpShr", op.IShr, op.Copy},
	op.BitAnd: {"OpBitAnd", op.IAnd, op.Copy},
	op.BitOr:  {"OpBitOr", op.IOr, op.Copy},
	op.BitXor: {"OpBitXor", op.IXor, op.Copy},
	op.Lt:     {"OpLt", op.ILt, op.FLt},
	op.Le:     {"OpLe", op.ILe, op.FLe},
	op.Gt:     {"OpGt", op.IGt, op.FGt},
	op.Ge:     {"OpGe", op.IGe, op.FGe},
}

func both(kinds op.Kinds, a, b expr) string { return allOf(a.is(kinds), b.is(kinds)) }

func (p *program) binary(code op.Code, a, b expr, flipped bool) choice {
	if code == op.Add && (a.typ.Only(op.Strings) || b.typ.Only(op.Strings)) {
		return concat([]expr{a, b})
	}
	var c choice
	o := operators[code]
	c.add(both(op.Ints, a, b), typed(o.int, a, b))
	operands := a.typ.Union(b.typ)
	covered := !operands.May(op.Floats)
	if o.float != op.Copy && p.usesFloat {
		c.add(both(op.Floats, a, b), typed(o.float, a, b))
		covered = covered || !operands.May(op.Ints)
	}
	switch {
	case code == op.Add && operands.May(op.Strings):
		c.addReentrant(always, exprf(boxed, "r.Add(%s, %s)", a, b))
	case formulas[o.int].gives == boolean:
		if a.typ.Only(op.Strings) || b.typ.Only(op.Strings) {
			c.add(both(op.Strings, a, b), exprf(boolean, formulas[o.int].format, a.text(), b.text()))
		}
		covered = covered && both(op.Strings, a, b) == never
		c.finish(exprf(boolean, "r.Compare(rt.%s, %s, %s, %t)", o.name, a, b, flipped), covered)
	default:
		c.finish(exprf(boxed, "r.Binary(rt.%s, %s, %s)", o.name, a, b), covered)
	}
	return c
}

func concat(parts []expr) choice {
	if len(parts) == 2 && both(op.Strings, parts[0], parts[1]) == always {
		return just(exprf(boxed, "r.Append(%s)", boxedList(parts)))
	}
	var c choice
	c.addReentrant(always, exprf(boxed, "r.Concat(%s)", boxedList(parts)))
	return c
}

func equality(negate bool, a, b expr) choice {
	if a.known.Kind == op.Nulls || a.typ.Only(op.Strings) && b.known.Kind != op.Nulls {
		a, b = b, a
	}
	var c choice
	switch {
	case b.known.Kind == op.Nulls && a.typ.May(op.Others):
		c.add(always, exprf(boolean, "rt.EqualsNull(%s)", a))
	case b.known.Kind == op.Nulls:
		c.add(always, exprf(boolean, "%s.IsNull()", a))
	case b.typ.Only(op.Strings) && a.typ.Only(op.Strings):
		c.add(always, exprf(boolean, "%s == %s", a.text(), b.text()))
	case b.typ.Only(op.Strings):
		c.add(always, exprf(boolean, "%s.IsString() && %s == %s", a, a.text(), b.text()))
	case equalsByBits(a.typ, b.typ) || equalsByBits(b.typ, a.typ):
		c.add(always, exprf(boolean, "%s == %s", a, b))
	}
	c.add(both(op.Ints, a, b), typed(op.IEq, a, b))
	c.add(always, exprf(boolean, "rt.Equal(%s, %s)", a, b))
	if negate {
		for i := range c.arms {
			c.arms[i].then = exprf(boolean, "!(%s)", c.arms[i].then.code)
		}
	}
	return c
}

// equalsByBits reports whether a value of type a can equal one of type b only by
// having the same representation.
func equalsByBits(a, b op.Type) bool {
	return a.Only(op.Nulls|op.Ints|op.Bools|op.Arrays|op.Maps|op.Instances|op.Funcs) &&
		(!a.May(op.Ints) || !b.May(op.Floats)) && (!a.May(op.Nulls) || !b.May(op.Others))
}

func unary(code op.Code, a expr) choice {
	var c choice
	if code == op.Neg {
		c.add(a.is(op.Ints), typed(op.INeg, a))
		c.add(always, exprf(boxed, "r.Neg(%s)", a))
	} else {
		c.add(a.is(op.Ints), exprf(integer, "^%s", a.as(integer)))
		c.add(always, exprf(boxed, "r.BitNot(%s)", a))
	}
	return c
}

func truth(a expr) choice {
	var c choice
	c.add(a.is(op.Bools|op.Ints), exprf(boolean, "%s != 0", a.as(integer)))
	c.finish(exprf(boolean, "r.Truthy(%s)", a), !a.typ.May(op.Floats|op.Strings))
	return c
}
