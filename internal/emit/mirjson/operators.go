package mirjson

import (
	"github.com/hkc/hkc/irdefs/op"
)

// direct exports an operation that the reader has, or nearly has.
func (b *builder) direct(code op.Code, a []value) value {
	switch code {
	case op.Copy:
		return a[0]
	case op.Select:
		return b.choose(a[0], a[1], a[2])
	case op.Not:
		return b.not(a[0])
	case op.And:
		return b.choose(a[0], a[1], a[0])
	case op.Or:
		return b.choose(a[0], a[0], a[1])
	case op.Add, op.Sub, op.Mul, op.Div, op.Mod:
		return b.binop(op.InfoOf(code).Sign, a[0], a[1])
	case op.Eq, op.Ne, op.Lt, op.Le, op.Gt, op.Ge:
		return b.compare(op.InfoOf(code).Sign, a[0], a[1])
	}
	return b.refuse("the instruction %s", op.Name(code))
}

// operator exports an instruction that computes with its operands alone.
func (b *builder) operator(code op.Code, a []value) value {
	switch code = op.Generic(code); code {
	case op.Add:
		if unprintable := op.Nulls | objects; a[0].May(op.Strings) && a[1].May(unprintable) || a[1].May(op.Strings) && a[0].May(unprintable) {
			return b.help("add", a...)
		}
	case op.Sub, op.Mul, op.Div, op.Mod:
		return b.arithmetic(code, a[0], a[1])
	case op.Neg: // not 0 - x, which loses the sign of a zero
		return b.arithmetic(op.Mul, a[0], b.int(-1))
	case op.Shl, op.Shr, op.BitAnd, op.BitOr, op.BitXor, op.BitNot:
		return b.help(op.Name(code), a...)
	case op.IIn:
		return b.help("has_bit", a...)
	case op.ToFloat:
		return b.binop("+", a[0], b.float(0))
	case op.Eq:
		return b.equal(a[0], a[1])
	case op.Ne:
		if a[0].Intersect(a[1].Type).May(objects) {
			return b.not(b.equal(a[0], a[1]))
		}
	case op.Lt, op.Le, op.Gt, op.Ge:
		if x, y := a[0], a[1]; x.May(op.Ints) && y.May(op.Floats) || x.May(op.Floats) && y.May(op.Ints) {
			return b.direct(code, []value{b.help("comparable", x, y), b.help("comparable", y, x)})
		}
	case op.Truthy:
		if a[0].Only(op.Bools) {
			return a[0]
		}
		return b.help("truthy", a[0])
	case op.Concat:
		joined := b.binop("+", b.str(""), b.printable(a[0]))
		for _, v := range a[1:] {
			joined = b.binop("+", joined, b.printable(v))
		}
		return joined
	}
	return b.direct(code, a)
}

func (b *builder) arithmetic(code op.Code, x, y value) value {
	safeDivisor := !y.May(op.Ints) || y.known.Kind == op.Ints && y.known.Int != -1
	if x.May(op.Ints) && y.May(op.Floats) {
		x.reg = b.help("promote", x, y).reg
	}
	if y.May(op.Ints) && x.May(op.Floats) {
		y.reg = b.help("promote", y, x).reg
	}
	switch {
	case code == op.Div && !safeDivisor:
		return b.help("divide", x, y)
	case code == op.Mod && !safeDivisor:
		return b.help("remainder", x, y)
	}
	return b.direct(code, []value{x, y})
}

func (b *builder) equal(x, y value) value {
	both := x.Intersect(y.Type)
	if !both.May(objects) {
		return b.compare("==", x, y)
	}
	if both.May(op.Arrays) && b.plainArrays {
		return b.refuse("the identity of an ArrayBox")
	}
	return b.help("equal", x, y)
}

// printable returns v or its text: something that the VM shows as hkc shows v.
func (b *builder) printable(v value) value {
	if v.May(op.Nulls | objects) {
		v.reg = b.help("text", v).reg
		return v.as(op.Strings)
	}
	return v
}

// text returns the display text of v.
func (b *builder) text(v value) value {
	if v = b.printable(v); !v.Only(op.Strings) {
		v.reg = b.binop("+", b.str(""), v).reg
	}
	return v.as(op.Strings)
}
