package vm

import (
	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/op"
)

// outcomes holds those for which each comparison is true.
var outcomes = [...]uint8{
	rt.OpEq: equal, rt.OpNe: less | greater, rt.OpLt: less, rt.OpLe: less | equal, rt.OpGt: greater, rt.OpGe: greater | equal,
}

// boolean emits a condition whose result is wanted as a value.
func (c *compiler) boolean(in *op.Instr) {
	if !c.likelyInts(in) {
		c.either(in, op.True, op.False, func(yes, no *block) { c.condition(in, yes, no) })
		return
	}
	operator, x, y := comparison(in)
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
