package vm

import (
	"math"

	"github.com/hkc/hkc/internal/image"
	"github.com/hkc/hkc/internal/interp"
	"github.com/hkc/hkc/internal/rt"
	"github.com/hkc/hkc/irdefs/op"
)

// branch ends the block by going to yes if the Bool v is true, and else to no.
func (c *compiler) branch(v op.Value, yes, no *block) {
	switch v = c.resolve(v); {
	case v == op.True:
		c.block.next = yes
	case !v.IsVar():
		c.block.next = no
	case c.deferred[v] != nil:
		c.condition(c.deferred[v], yes, no)
	default:
		c.block.test, c.block.target, c.block.next = step{instr: instr{op: opIfINeK, a: c.use(v, 0)}}, yes, no
	}
}

// condition is [compiler.branch] on the result of an instruction.
func (c *compiler) condition(in *op.Instr, yes, no *block) {
	switch in.Op {
	case op.Not:
		c.branch(in.Args[0], no, yes)
	case op.And, op.Or:
		second := &block{}
		if in.Op == op.And {
			c.branch(in.Args[0], second, no)
		} else {
			c.branch(in.Args[0], yes, second)
		}
		c.start(second)
		c.branch(in.Args[1], yes, no)
	default:
		test := c.test(in)
		test.when, c.widest = true, max(c.widest, len(in.Args))
		c.block.test, c.block.target, c.block.next = step{test, in}, yes, no
	}
}

// test returns an instruction that jumps if a simple condition holds.
func (c *compiler) test(in *op.Instr) instr {
	x := in.Args[0]
	switch in.Op {
	case op.Truthy:
		return instr{op: opIfTruthy, a: c.use(x, 0)}
	case op.IIn:
		if mask := c.constant(in.Args[1]); mask.Kind == op.Ints {
			return withN(instr{op: opIfIIn, a: c.use(x, 0)}, mask.Int)
		}
		return instr{op: opIfGeneral}
	case op.Is:
		return c.typeTest(in)
	}
	operator, y := c.comparison(in, &x)
	switch {
	case c.all(in.Args, op.Ints):
		return c.intTest(operator, x, y)
	case operator == rt.OpEq || operator == rt.OpNe:
		test := c.equalityTest(x, y)
		test.negate = operator == rt.OpNe
		return test
	}
	return c.orderTest(operator, x, y, c.all(in.Args, op.Floats))
}

// comparison sets x to the left operand and returns the right one, which is the
// constant if there is one.
func (c *compiler) comparison(in *op.Instr, x *op.Value) (rt.Operator, op.Value) {
	operator, _ := interp.Operator(in.Op)
	if *x = in.Args[0]; c.resolve(*x).IsVar() {
		return operator, in.Args[1]
	}
	*x = in.Args[1]
	return operator.Mirror(), in.Args[0]
}

// bound puts an order between an Integer and the constant y as `< n`, or if
// negate is set as its opposite.
func (c *compiler) bound(operator rt.Operator, y op.Value) (n int64, negate, ok bool) {
	k := c.constant(y)
	if n = k.Int; operator == rt.OpLe || operator == rt.OpGt {
		n++
	}
	return n, operator == rt.OpGt || operator == rt.OpGe, k.Kind == op.Ints && k.Int < math.MaxInt64
}

func (c *compiler) intTest(operator rt.Operator, x, y op.Value) instr {
	n, negate, constant := c.bound(operator, y)
	test := withN(instr{a: c.use(x, 0)}, n)
	switch equality := operator == rt.OpEq || operator == rt.OpNe; {
	case equality && constant:
		test.op, negate = opIfIEqK, operator == rt.OpNe
	case equality:
		test.op, test.b, negate = opIfIEq, c.use(y, 1), operator == rt.OpNe
	case constant:
		test.op = opIfILtK
	case operator == rt.OpLt || operator == rt.OpGe:
		test.op, test.b = opIfILt, c.use(y, 1)
	default:
		test.op, test.b = opIfILe, c.use(y, 1)
	}
	if negate {
		test.invert()
	}
	return test
}

func (c *compiler) equalityTest(x, y op.Value) instr {
	test, k := instr{a: c.use(x, 0)}, c.constant(y)
	switch k.Kind {
	case op.Nulls:
		test.op = opIfNull
	case op.Ints, op.Bools:
		test.op = opIfEqK
	case op.Strings:
		test.op, test.b = opIfEqText, reg(rt.String(k.Text).ByteAt(0))
	default:
		test.op, test.b = opIfEq, c.use(y, 1)
	}
	return withK(test, image.Value(k))
}

func (c *compiler) orderTest(operator rt.Operator, x, y op.Value, floats bool) instr {
	if n, negate, ok := c.bound(operator, y); ok {
		return withN(instr{op: opIfLtK, negate: negate, a: c.use(x, 0)}, n)
	}
	if k := c.constant(y); floats && k.Kind == op.Floats && (operator == rt.OpLt || operator == rt.OpGt) {
		return withK(instr{op: opIfFLtK + opcode(bit(operator == rt.OpGt)), a: c.use(x, 0)}, image.Value(k))
	}
	if operator == rt.OpGt || operator == rt.OpGe {
		operator, x, y = operator.Mirror(), y, x
	}
	test := instr{op: opIfLt, aux: uint8(operator), a: c.use(x, 0), b: c.use(y, 1)}
	if floats {
		test.op = opIfFLt
	}
	test.op += opcode(bit(operator == rt.OpLe))
	return test
}

// typeTest is fast if no more than one class answers to the name.
func (c *compiler) typeTest(in *op.Instr) instr {
	may, _ := c.f.Decls.Tested(in.Name)
	tag := noTag
	if class := c.f.Decls.ClassOf(may); class != nil {
		tag = image.Tag(class)
	} else if may.May(op.Classed) {
		return instr{op: opIfGeneral}
	}
	return withN(instr{op: opIfIs, a: c.use(in.Args[0], 0), b: reg(may.Kinds &^ op.Classed)}, int64(tag))
}

// invert makes a branch jump exactly when it didn't.
func (in *instr) invert() {
	switch in.when = !in.when; in.op {
	case opIfIEq, opIfIEqK, opIfILtK:
		in.op++
	case opIfINe, opIfINeK, opIfIGeK:
		in.op--
	case opIfILt:
		in.op, in.a, in.b = opIfILe, in.b, in.a
	case opIfILe:
		in.op, in.a, in.b = opIfILt, in.b, in.a
	default:
		in.negate = !in.negate
	}
}

// outcomes holds those for which each comparison is true.
var outcomes = [...]uint8{
	rt.OpEq: equal, rt.OpNe: less | greater, rt.OpLt: less, rt.OpLe: less | equal, rt.OpGt: greater, rt.OpGe: greater | equal,
}

// boolean emits a condition whose result is wanted as a value.
func (c *compiler) boolean(in *op.Instr) {
	if !c.comparesInts(in) {
		c.either(in, op.True, op.False, func(yes, no *block) { c.condition(in, yes, no) })
		return
	}
	var x op.Value
	operator, y := c.comparison(in, &x)
	out := instr{op: opCompareK, aux: outcomes[operator], a: c.def(in), b: c.use(x, 0)}
	if k := c.constant(y); k.Kind == op.Ints {
		out.setN(k.Int)
	} else {
		out.op, out.c = opCompare, c.use(y, 1)
	}
	c.emit(out)
}

func (c *compiler) selection(in *op.Instr) {
	if test := c.resolve(in.Args[0]); test.IsVar() && c.deferred[test] == nil {
		c.emit(instr{op: opSelect, a: c.def(in), b: c.use(test, 0), c: c.use(in.Args[1], 1), d: c.use(in.Args[2], 2)})
		return
	}
	c.either(in, in.Args[1], in.Args[2], func(yes, no *block) { c.branch(in.Args[0], yes, no) })
}

// either sets the result of an instruction to one of two operands, by a test.
func (c *compiler) either(in *op.Instr, ifYes, ifNo op.Value, test func(yes, no *block)) {
	after := &block{}
	set := func(v op.Value) {
		c.move(c.def(in), v)
		c.block.next = after
	}
	c.fork(test, func() { set(ifYes) }, func() { set(ifNo) })
	c.start(after)
}
