package vm

import (
	"math"

	"github.com/hkc/hkc/internal/engine/image"
	"github.com/hkc/hkc/internal/operation"
	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/op"
)

// selectInstr emits the code of one mir instruction.
func (c *compiler) selectInstr(in *op.Instr) {
	if isCondition(in.Op) {
		c.boolean(in)
		return
	}
	if operator, ok := operation.Operator(in.Op); ok {
		c.arithmetic(in, operator)
		return
	}
	switch in.Op {
	case op.Select:
		c.selection(in)
	case op.Neg, op.INeg, op.FNeg:
		c.emit(instr{op: opNeg, a: c.def(in), b: c.use(in.Args[0], 0)})
	case op.ToFloat:
		c.emit(instr{op: opToFloat, a: c.def(in), b: c.use(in.Args[0], 0)})
	case op.Protect:
		c.gather(in, opProtect, 0)
	case op.NewCell:
		c.emit(instr{op: opNewCell, a: c.def(in), b: c.use(in.Args[0], 0)})
	case op.Concat:
		c.concat(in)
	case op.Alloc:
		c.emit(instr{op: opAlloc, a: c.def(in), c: reg(c.class(in))})
	case op.Instance:
		c.emit(withK(instr{op: opConst, a: c.def(in)}, c.m.rt.Singleton(c.class(in))))
	case op.Variant:
		c.gather(in, opVariant, c.class(in))
	case op.Closure:
		c.gather(in, opClosure, c.f.Decls.Signature(in.Name).Index)
	case op.Call, op.Invoke, op.Apply, op.Builtin, op.Index, op.SetIndex:
		c.call(in)
	default:
		c.access(in)
	}
}

func (c *compiler) class(in *op.Instr) int { return image.ClassID(c.f.Decls.Class(in.Name)) }

// access emits the instructions that read or write a variable or a slot.
func (c *compiler) access(in *op.Instr) {
	out := instr{op: opGeneral, a: c.def(in)}
	switch in.Op {
	case op.NonNull:
		out.op, out.b = opNonNull, c.use(in.Args[0], 0)
	case op.GetSlot, op.Payload, op.Captured, op.GetCell:
		out.op, out.b, out.c = opGetSlot, c.use(in.Args[0], 0), reg(in.Int)*regSize
	case op.SetSlot, op.SetCell:
		out = instr{op: opSetSlot, a: c.use(in.Args[0], 0), b: c.use(in.Args[1], 1), c: reg(in.Int) * regSize}
	case op.GetField, op.GetProp:
		out.op, out.b = opGetField, c.use(in.Args[0], 0)
	case op.SetField:
		out = instr{op: opSetField, a: c.use(in.Args[0], 0), b: c.use(in.Args[1], 1)}
	case op.GetGlobal:
		out.op = opGetGlobal
	case op.SetGlobal:
		out.op, out.b = opSetGlobal, c.use(in.Args[0], 0)
	case op.Load:
		out.op, out.b = opMove, c.slots[in.Int]
	case op.Store:
		c.move(c.slots[in.Int], in.Args[0])
		return
	}
	switch out.op {
	case opGetField, opSetField:
		refer(&out, c.m.selector(selectorKey{code: in.Op, name: in.Name}))
		out.setN(-1) // noTag
	case opGetGlobal, opSetGlobal:
		index, _ := c.f.Decls.Global(in.Name)
		refer(&out, &c.m.globals[index])
	}
	c.emit(out)
}

// forms holds the instructions for each arithmetic operator. The K forms take a
// constant on the right, and opGeneral stands for one that doesn't exist.
var forms = [rt.OpEq]struct{ any, anyK, ints, intsK, floats, floatsK opcode }{
	rt.OpAdd:    {opAdd, opAddK, opIAdd, opIAddK, opFAdd, opFAddK},
	rt.OpSub:    {any: opSub, ints: opISub, floats: opFSub},
	rt.OpMul:    {opMul, opMulK, opIMul, opIMulK, opFMul, opFMulK},
	rt.OpDiv:    {any: opDiv, anyK: opDivK, floats: opFDiv},
	rt.OpMod:    {any: opMod, anyK: opModK},
	rt.OpShl:    {any: opShl, anyK: opShlK},
	rt.OpShr:    {any: opShr, anyK: opShrK},
	rt.OpBitAnd: {any: opAnd, anyK: opAndK},
	rt.OpBitOr:  {any: opOr},
	rt.OpBitXor: {any: opXor},
}

func (c *compiler) arithmetic(in *op.Instr, operator rt.Operator) {
	x, y := in.Args[0], in.Args[1]
	if operator == rt.OpAdd && (c.typeOf(x).Only(op.Strings) || c.typeOf(y).Only(op.Strings)) {
		c.concat(in)
		return
	}
	if c.arithmeticK(in, operator, x, y) {
		return
	}
	// Only the guarded fast path sees the exchange, and that is for numbers.
	if (operator == rt.OpAdd || operator == rt.OpMul || operator == rt.OpBitAnd) && c.arithmeticK(in, operator, y, x) {
		return
	}
	form := &forms[operator]
	out := instr{op: form.any, aux: uint8(operator), a: c.def(in), b: c.use(x, 0), c: c.use(y, 1)}
	if form.ints != opGeneral && c.all(in.Args, op.Ints) {
		out.op = form.ints
	} else if form.floats != opGeneral && c.all(in.Args, op.Floats) {
		out.op = form.floats
	}
	c.emit(out)
}

// arithmeticK emits an instruction that holds the constant y, if there is one.
func (c *compiler) arithmeticK(in *op.Instr, operator rt.Operator, x, y op.Value) bool {
	t, k := c.typeOf(x), c.constant(y)
	if k.Kind == op.Ints && !t.May(op.Ints) {
		k, _ = operation.Const(rt.Float(float64(k.Int)))
	}
	// x - k is x + -k, unless x may be a Float and the Integer -k lacks that sign.
	if operator == rt.OpSub && (k.Kind != op.Ints || !t.May(op.Floats) || k.Int != -k.Int) {
		if operator = rt.OpAdd; k.Kind == op.Floats {
			k.Int ^= math.MinInt64 // the sign
		} else {
			k.Int = -k.Int
		}
	}
	form, out := &forms[operator], withN(instr{a: c.def(in)}, k.Int)
	switch {
	case k.Kind == op.Floats && t.May(op.Floats):
		out = withK(out, operation.Value(k))
		out.op = form.floatsK
	case k.Kind != op.Ints || !t.May(op.Ints):
	case t.Only(op.Ints) && form.intsK != opGeneral:
		out.op = form.intsK
	case operator != rt.OpDiv && operator != rt.OpMod:
		out.op = form.anyK
	case 2 <= k.Int && k.Int <= math.MaxInt32:
		out.op = form.anyK
		out.setDivisor(int32(k.Int))
	}
	if out.op == opGeneral {
		return false
	}
	if out.b = c.use(x, 0); out.op == opIAddK && out.a == out.b {
		out.op = opInc
	}
	c.emit(out)
	return true
}

// concat takes the shorter way of an addition if that does the same.
func (c *compiler) concat(in *op.Instr) {
	x, y := in.Args[0], in.Args[1]
	if len(in.Args) == 2 && c.resolve(x).IsVar() && c.resolve(y).IsVar() && c.typeOf(x).Only(op.Strings) {
		c.emit(instr{op: opAdd, aux: uint8(rt.OpAdd), a: c.def(in), b: c.use(x, 0), c: c.use(y, 1)})
		return
	}
	c.gather(in, opConcat, 0)
}

// gather emits an instruction that takes its operands from a site.
func (c *compiler) gather(in *op.Instr, code opcode, index int) *site {
	s := &site{operands: make([]operand, len(in.Args))}
	for i, v := range in.Args {
		if loc := c.fn.location(v); loc.inRegister() {
			s.operands[i].reg = loc.reg()
		} else {
			s.operands[i] = operand{-1, c.value(v)}
		}
	}
	out := instr{op: code, a: c.def(in), b: c.fn.window, c: reg(index)}
	refer(&out, s)
	c.emit(out)
	return s
}
