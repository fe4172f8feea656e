package vm

import (
	"github.com/hkc/hkc/internal/operation"
	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/op"
)

// A compiler turns one function after another into bytecode, reusing its memory.
type compiler struct {
	plan
	live      liveness
	allocator allocator

	m      *machine
	fn     *function
	slots  map[int32]reg // the registers of load and store
	widest int           // the most operands that the window must hold

	steps  []step   // of all blocks
	blocks []*block // in the order of their code
	block  *block   // the one being filled
	starts []block  // by the ID of the mir block that each starts
	origin *op.Instr
	check  *op.Instr // a nonnull that the next instruction has taken over
}

// A step is an instruction, and the mir instruction that it came from.
type step struct {
	instr
	origin *op.Instr
}

// A block is a run of steps. Its test, if it has one, may jump to target. Then
// it goes on to next, unless it has returned.
type block struct {
	from, to     int // in compiler.steps
	test         step
	target, next *block

	place   int    // in compiler.blocks
	forward *block // where a jump to this block may go instead
	reached bool
	chained bool // it is in a chain of tests
	address int
}

func (c *compiler) compile(m *machine, fn *function) {
	f := fn.source
	c.m, c.fn, c.widest, c.steps, c.blocks = m, fn, 1, c.steps[:0], c.blocks[:0]
	c.make(f)
	c.live.find(&c.plan)
	fn.locations, fn.window = c.allocator.allocate(&c.live)
	c.starts = make([]block, len(f.Blocks))
	for _, b := range f.Blocks {
		c.start(&c.starts[b.ID])
		if b.ID == 0 {
			c.prologue()
		}
		c.emitPoll(b)
		c.instrs(b.Instrs)
		c.origin = nil
		c.transfer(b)
	}
	fn.size = fn.window + reg(c.widest+1)*regSize // and one for a missing argument
	c.layout()
	fuse(fn.code)
}

func (c *compiler) instrs(instrs []op.Instr) {
	for i := range instrs {
		switch c.origin = &instrs[i]; {
		case c.vanishes(c.origin):
		case i+1 < len(instrs) && c.takesOver(&instrs[i+1], c.origin):
			c.check = c.origin
		default:
			c.widest = max(c.widest, len(c.origin.Args))
			c.selectInstr(c.origin)
			c.check = nil
			c.emitSample(&instrs[i])
		}
	}
}

// prologue finishes the layout of the frame, and clears the slots.
func (c *compiler) prologue() {
	c.slots = nil
	for in := range c.f.Instrs() {
		if in.Op != op.Load && in.Op != op.Store {
			continue
		}
		if c.slots == nil {
			c.slots = map[int32]reg{}
		}
		if _, ok := c.slots[in.Int]; !ok {
			c.slots[in.Int] = c.fn.window
			c.move(c.fn.window, op.Null)
			c.fn.window += regSize
		}
	}
	c.fn.window += regSize // the callee's header
}

// start makes b the block that is being filled.
func (c *compiler) start(b *block) {
	b.from, b.to, b.place = len(c.steps), len(c.steps), len(c.blocks)
	c.block, c.blocks = b, append(c.blocks, b)
}

func (c *compiler) emit(in instr) {
	c.steps = append(c.steps, step{in, c.origin})
	c.block.to++
}

func withK(in instr, k rt.Value) instr {
	in.setK(k)
	return in
}

func withN(in instr, n int64) instr {
	in.setN(n)
	return in
}

// constant returns the content of an operand; for a variable its Kind is 0.
func (c *compiler) constant(v op.Value) op.Const { return c.f.Const(c.resolve(v)) }

// value returns a constant operand.
func (c *compiler) value(v op.Value) rt.Value {
	k := c.constant(v)
	if k.Kind == op.Strings {
		index := c.m.intern(k.Text)
		k.Text = c.m.texts[index]
	}
	return operation.Value(k)
}

// move sets a register to an operand.
func (c *compiler) move(to reg, v op.Value) {
	if loc := c.fn.location(v); !loc.inRegister() {
		c.emit(withK(instr{op: opConst, a: to}, c.value(v)))
	} else if loc.reg() != to {
		c.emit(instr{op: opMove, a: to, b: loc.reg()})
	}
}

// scratch returns a register of the window, which is free between calls.
func (c *compiler) scratch(i int) reg {
	c.widest = max(c.widest, i+1)
	return c.fn.window + reg(i)*regSize
}

// use returns a register that holds an operand. A constant is loaded into place
// i of the window, where a call wants its argument i anyway.
func (c *compiler) use(v op.Value, i int) reg {
	if loc := c.fn.location(v); loc.inRegister() {
		return loc.reg()
	}
	c.move(c.scratch(i), v)
	return c.scratch(i)
}

// def returns the register for the result of an instruction.
func (c *compiler) def(in *op.Instr) reg {
	if v := c.result(in); v != op.None {
		return c.fn.locations[v].reg()
	}
	return c.scratch(0)
}

func (c *compiler) transfer(b *mir.Block) {
	switch loc := c.fn.location(b.Arg); {
	case b.Kind == mir.Jump:
		c.edge(b.Succs[0])
	case b.Kind == mir.Branch:
		c.fork(func(yes, no *block) { c.branch(b.Arg, yes, no) }, func() { c.edge(b.Succs[0]) }, func() { c.edge(b.Succs[1]) })
	case loc.inRegister():
		c.emit(instr{op: opRet, b: loc.reg()})
	default:
		c.emit(withK(instr{op: opRetK}, c.value(b.Arg)))
	}
}

// fork ends the block with a test, and fills a block for each outcome.
func (c *compiler) fork(test func(yes, no *block), ifYes, ifNo func()) {
	arms := new([2]block)
	test(&arms[0], &arms[1])
	c.start(&arms[0])
	ifYes()
	c.start(&arms[1])
	ifNo()
}
