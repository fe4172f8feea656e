// Package encode turns a function whose registers are allocated into the bytes of amd64 or
// arm64. It decides nothing: each instruction of [lir.Machine] has one short sequence, and
// this file, which lays those out, is the same for both processors.
//
// What seldom runs comes after the function's blocks: the call of Go for a failed check,
// a poll, an empty pool or a short stack, and a thunk for each callee.
package encode

import "github.com/hkc/hkc/irdefs/lir"

// Code is an encoded function. It runs at any address.
type Code struct {
	Bytes []byte

	// Values is how many values of the stack a call of it takes.
	Values int

	Sites []Site
	Calls []Call

	// Marks says where each block and each instruction starts. What follows Rare is out of
	// line, and what follows Data is no instruction.
	Marks      []Mark
	Rare, Data int
}

// A Site is a place where the function calls Go or another function.
type Site struct {
	// Instr is nil where the function asks for stack, before it has its frame.
	Instr *lir.Instr

	// Return is the offset at which the function goes on.
	Return int
}

// A Call is a direct call. It leads to a thunk, which jumps through the table of functions,
// until [Link] makes it lead to the callee itself.
type Call struct{ Return, Callee int }

// A Mark is the offset of an instruction, or else of a block.
type Mark struct {
	Offset int
	Block  *lir.Block
	Instr  *lir.Instr
}

// Options say what an encoder needs to know of a run.
type Options struct {
	// Address returns the address that a constant of class Ref stands for.
	Address func(lir.Const) uintptr

	// FirstSite is the number by which Go knows the first of the function's sites.
	FirstSite int

	// Marks asks for [Code.Marks].
	Marks bool
}

// Function encodes a function of which the invariants of machine.Encodable hold.
func Function(f *lir.Func, options Options) Code {
	for far := false; ; far = true {
		e := &encoder{Options: options, f: f, target: f.Module.Target}
		e.assembler = assembler{bytes: make([]byte, 0, 12*f.Size()+64), far: far}
		e.isa = isaFor(e.target, &e.assembler)
		if e.function(); e.finish(e.isa) {
			e.code.Bytes = e.bytes
			return e.code
		} else if far {
			panic("encode: " + f.FuncName() + " is too large")
		}
	}
}

// Link makes the direct call that returns to an offset in some code lead so many bytes
// beyond that offset.
func Link(t *lir.Target, code []byte, returnOffset, distance int) {
	isaFor(t, nil).patch(code, returnOffset, distance)
}

type encoder struct {
	Options
	assembler
	isa    isa
	f      *lir.Func
	target *lir.Target
	code   Code

	flags  condition // what the latest comparison has left
	rare   []detour
	thunks map[int]label
	args   []operand
}

// A detour is the part of an instruction that seldom runs.
type detour struct {
	instr       *lir.Instr
	start, back label
}

// loopAlignment is where the head of a warm loop starts, for the processor's fetching.
const loopAlignment = 16

func (e *encoder) function() {
	f := e.f
	heads := make([]bool, len(f.Blocks))
	for _, b := range f.Blocks { // block n has label n
		e.newLabel()
		for _, edge := range b.Edges {
			heads[edge.To.ID] = heads[edge.To.ID] || edge.To.ID <= b.ID && !b.Cold
		}
	}
	start := e.newLabel()
	e.bind(start)
	e.thunks = map[int]label{f.Source.Index: start}
	e.code.Values = f.Frame.Out + f.Frame.Spill + 1
	if large := e.code.Values > SmallFrame; large || f.MakesCalls() {
		bytes := 0
		if large {
			bytes = e.code.Values * ValueBytes
		}
		e.bind(e.divert(nil, e.isa.stackIsShort(bytes)).back)
	}
	e.isa.enter(e.code.Values)
	for _, b := range f.Blocks {
		if heads[b.ID] {
			e.isa.align(loopAlignment)
		}
		e.bind(label(b.ID))
		e.mark(b, nil)
		for i := range b.Instrs {
			e.mark(b, &b.Instrs[i])
			e.instr(b, &b.Instrs[i])
		}
	}
	e.code.Rare = len(e.bytes)
	for _, d := range e.rare {
		e.detour(d)
	}
	for _, c := range e.code.Calls {
		if thunk := e.thunks[c.Callee]; e.labels[thunk] < 0 {
			e.bind(thunk)
			e.isa.move(reg(e.target.Callee), imm(int64(c.Callee)))
			e.isa.throughTable(false)
		}
	}
	e.code.Data = len(e.bytes)
}

func (e *encoder) mark(b *lir.Block, in *lir.Instr) {
	if e.Marks {
		e.code.Marks = append(e.code.Marks, Mark{len(e.bytes), b, in})
	}
}

func (e *encoder) location(l lir.Location) operand {
	words := l.Index()
	switch l.Area() {
	case lir.Register:
		return reg(l.Index())
	case lir.Spill:
		words += 2 * e.f.Frame.Out
	case lir.In:
		words += 2 * e.code.Values
	}
	return operand{kind: stack, disp: int32(words * wordBytes)}
}

func (e *encoder) operand(in *lir.Instr, i int) operand {
	if at := in.At.Args[i]; at != 0 {
		return e.location(at)
	}
	c := e.f.Const(in.Args[i])
	if c.Kind > lir.NilConst {
		return imm(int64(e.Address(c)))
	}
	return imm(c.Int)
}

// tested returns the condition that is an instruction's first operand.
func (e *encoder) tested(in *lir.Instr) condition {
	if e.f.ClassOf(in.Args[0]) == lir.Flags {
		return e.flags
	}
	return e.isa.compare(lir.Ne, e.operand(in, 0), imm(0))
}

func (e *encoder) instr(b *lir.Block, in *lir.Instr) {
	if in.Is(lir.Ends) {
		e.transfer(b, in)
		return
	}
	if in.Dst == lir.None && !in.Is(lir.Needed) {
		return
	}
	dst := e.location(in.At.Dst)
	switch in.Op {
	case lir.Move, lir.Copy, lir.Widen, lir.Bits, lir.FromBits:
		e.isa.move(dst, e.operand(in, 0))
	case lir.Select:
		e.isa.choose(dst, e.tested(in), e.operand(in, 1), e.operand(in, 2))
	case lir.Load:
		e.isa.load(in.Field.Describe(), dst, e.operand(in, 0), e.operand(in, 1))
	case lir.Store:
		e.isa.store(in.Field.Describe(), e.operand(in, 0), e.operand(in, 1), e.operand(in, 2))
	case lir.Alloc:
		d := e.newDetour(in)
		e.bind(d.back)
		e.isa.pop(dst, poolCount(PoolOf(in.Shape, e.f.Const(in.Args[0]).Int)), d.start)
	case lir.Poll:
		e.bind(e.divert(in, e.isa.preempted()).back)
	case lir.Sample:
		e.bind(e.divert(in, e.isa.isSet(sampleDue)).back)
	case lir.Check:
		e.divert(in, e.tested(in).not())
	case lir.Runtime:
		e.runtime(in)
	case lir.Call, lir.Protect:
		e.call(in)
	default:
		e.args = e.args[:0]
		for i := range in.Args {
			e.args = append(e.args, e.operand(in, i))
		}
		if !lir.SetsFlags(in.Op) {
			e.isa.compute(in.Op, dst, e.args)
		} else if e.flags = e.isa.compare(in.Op, e.args[0], e.args[1]); in.At.Dst != 0 {
			e.isa.set(dst, e.flags)
		}
	}
}

func (e *encoder) transfer(b *lir.Block, in *lir.Instr) {
	to := func(edge int) label { return label(b.Edges[edge].To.ID) }
	next, last := label(b.ID+1), 0
	switch in.Op {
	case lir.Ret:
		e.isa.leave(e.code.Values)
		e.isa.ret()
		return
	case lir.Trap:
		e.exit(in)
		return
	case lir.Switch:
		cases := make([]label, len(b.Cases))
		for i, edge := range b.Cases {
			cases[i] = to(int(edge))
		}
		e.isa.table(e.operand(in, 0), e.f.Const(in.Args[1]).Int, cases, to(0))
		return
	case lir.Branch:
		if to(0) == next || to(1) != next && b.Edges[0].To.Cold {
			e.isa.branch(e.tested(in).not(), to(1))
		} else {
			e.isa.branch(e.tested(in), to(0))
			last = 1
		}
	}
	if to(last) != next {
		e.isa.jump(to(last))
	}
}

func (e *encoder) call(in *lir.Instr) {
	if callee := e.f.Callee(in); callee == nil {
		e.isa.throughTable(true)
	} else {
		index := callee.Func.Index
		if _, ok := e.thunks[index]; !ok {
			e.thunks[index] = e.newLabel()
		}
		e.isa.call(e.thunks[index])
		e.code.Calls = append(e.code.Calls, Call{len(e.bytes), index})
	}
	e.code.Sites = append(e.code.Sites, Site{in, len(e.bytes)})
}

func (e *encoder) exit(in *lir.Instr) {
	e.isa.exit(e.FirstSite + len(e.code.Sites))
	e.code.Sites = append(e.code.Sites, Site{in, len(e.bytes)})
}

// runtime hands the operands of a site to Go, as values at the bottom of the frame.
func (e *encoder) runtime(in *lir.Instr) {
	first := len(in.Args) - len(in.SiteArgs())
	for i := range in.SiteArgs() {
		e.isa.move(e.location(lir.At(lir.Out, i)), e.operand(in, first+i))
	}
	e.exit(in)
}

func (e *encoder) newDetour(in *lir.Instr) detour {
	e.rare = append(e.rare, detour{in, e.newLabel(), e.newLabel()})
	return e.rare[len(e.rare)-1]
}

// divert branches to a new detour on a condition.
func (e *encoder) divert(in *lir.Instr, c condition) detour {
	d := e.newDetour(in)
	e.isa.branch(c, d.start)
	return d
}

func (e *encoder) detour(d detour) {
	switch e.bind(d.start); {
	case d.instr == nil:
		e.isa.enter(1)
		e.pause(nil, e.f.Blocks[0].Entry)
		e.isa.leave(1)
	case d.instr.Op == lir.Check:
		e.runtime(d.instr)
		return
	default:
		e.pause(d.instr, d.instr.At.Saved)
	}
	e.isa.jump(d.back)
}

// pause calls Go, and keeps those of some values that are in registers.
func (e *encoder) pause(in *lir.Instr, held []lir.Held) {
	each := func(do func(register, kept operand)) {
		for _, h := range held {
			if r := h.At.Index(); h.At.IsRegister() {
				do(reg(r), savedRegister(r, e.f.ClassOf(h.Value)))
			}
		}
	}
	each(func(register, kept operand) { e.isa.move(kept, register) })
	e.exit(in)
	each(e.isa.move)
}
