package vm

import (
	"math"

	"github.com/hkc/hkc/internal/engine/image"
	"github.com/hkc/hkc/internal/operation"
	"github.com/hkc/hkc/internal/runtime/rt"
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
		c.block.test, c.block.target, c.block.next = step{instr: instr{op: opIfIWithin, a: c.use(v, 0), b: 1}}, yes, no
	}
}

// condition is [compiler.branch] on the result of an instruction.
func (c *compiler) condition(in *op.Instr, yes, no *block) {
	test, isRange := c.rangeTest(in)
	switch {
	case isRange:
		c.block.test, c.block.target, c.block.next = step{instr: test}, yes, no
	case in.Op == op.Not:
		c.branch(in.Args[0], no, yes)
	case in.Op == op.And || in.Op == op.Or:
		second := &block{}
		if in.Op == op.And {
			c.branch(in.Args[0], second, no)
		} else {
			c.branch(in.Args[0], yes, second)
		}
		c.start(second)
		c.branch(in.Args[1], yes, no)
	default:
		test = c.test(in)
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
	case op.Is:
		return c.typeTest(in)
	}
	if !op.IsComparison(in.Op) {
		return instr{op: opIfGeneral}
	}
	operator, x, y := comparison(in)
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

// comparison takes a comparison apart. The passes have put any constant on the right.
func comparison(in *op.Instr) (operator rt.Operator, x, y op.Value) {
	operator, _ = operation.Operator(in.Op)
	return operator, in.Args[0], in.Args[1]
}

// intTest makes do with two comparisons, by exchanging and negating.
func (c *compiler) intTest(operator rt.Operator, x, y op.Value) instr {
	test := instr{op: opIfILt, a: c.use(x, 0), b: c.use(y, 1), negate: operator == rt.OpNe || operator == rt.OpLe || operator == rt.OpGe}
	switch operator {
	case rt.OpEq, rt.OpNe:
		test.op = opIfIEq
	case rt.OpGt, rt.OpLe:
		test.a, test.b = test.b, test.a
	}
	return test
}

func (c *compiler) equalityTest(x, y op.Value) instr {
	test, k := instr{a: c.use(x, 0)}, c.constant(y)
	switch k.Kind {
	case op.Nulls:
		if test.op = opIfNil; c.typeOf(x).May(op.Others) {
			test.op = opIfNull
		}
	case op.Ints:
		test.op = opIfEqK
	case op.Bools:
		test.op = opIfEqBool
	case op.Strings:
		test.op, test.b, test.d, test.e = opIfEqText, reg(rt.String(k.Text).ByteAt(0)), reg(len(k.Text)), c.m.intern(k.Text)
		return test
	default:
		test.op, test.b = opIfEq, c.use(y, 1)
	}
	return withN(test, k.Int)
}

func (c *compiler) orderTest(operator rt.Operator, x, y op.Value, floats bool) instr {
	below := func(code opcode, bound int64) instr { // x <= n is x < n+1, and x >= n is the opposite of x < n
		test := instr{op: code, negate: operator == rt.OpGt || operator == rt.OpGe, a: c.use(x, 0)}
		return withN(test, bound+int64(bit(operator == rt.OpLe || operator == rt.OpGt)))
	}
	switch k := c.constant(y); {
	case k.Kind == op.Ints && k.Int < math.MaxInt64:
		return below(opIfLtK, k.Int)
	case k.Kind == op.Strings && len(k.Text) == 1:
		return below(opIfLtByte, rank(rt.String(k.Text)))
	case k.Kind == op.Floats && operator == rt.OpLt:
		return withN(instr{op: opIfFLtK, a: c.use(x, 0)}, k.Int)
	case k.Kind == op.Floats && operator == rt.OpGt:
		return withN(instr{op: opIfFGtK, a: c.use(x, 0)}, k.Int)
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
	may, must := c.f.Decls.Tested(in.Name)
	tag, kinds := noTag, may.Kinds&^op.Classed
	if class := c.f.Decls.ClassOf(may); class != nil {
		tag = image.Tag(class)
	} else if may == must && !may.May(op.Variants) { // a test for any instance needs no class
		kinds = may.Kinds
	} else if may.May(op.Classed) {
		return instr{op: opIfGeneral}
	}
	return withN(instr{op: opIfIs, a: c.use(in.Args[0], 0), b: reg(kinds)}, int64(tag))
}

// invert makes a branch jump exactly when it didn't.
func (in *instr) invert() { in.when, in.negate = !in.when, !in.negate }
