package interp

import (
	"github.com/hkc/hkc/internal/engine/image"
	"github.com/hkc/hkc/internal/operation"
	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/lir"
	"github.com/hkc/hkc/irdefs/op"
)

// A lowFrame is a call in progress of a function in lir. Calls pass whole values, so
// each argument and result is tested against the callee's signature.
type lowFrame struct {
	*frame
	code    *lir.Func
	words   []word     // by variable
	current *lir.Instr // the one being run, if any

	// stored is the reference that was last written to a value, whose payload comes next.
	stored word
}

// loadLow is [load] for lir, with or without a target. It ignores locations.
func loadLow(m *machine, p *lir.Module) []rt.Class {
	m.decls, m.globals = p.Decls, make([]rt.Value, len(p.Globals()))
	m.body = func(fr *frame, args []rt.Value) rt.Value {
		f := p.Funcs[fr.f.Index]
		fr.reserve(f.NumVars())
		low := &lowFrame{frame: fr, code: f, words: make([]word, f.NumVars())}
		fr.instrText = low.currentText
		low.receive(args)
		return low.run()
	}
	for _, f := range p.Funcs {
		m.funcs = append(m.funcs, f.Source)
	}
	return image.Classes(p.Decls, p.Open)
}

func (fr *lowFrame) currentText() string {
	if fr.current == nil {
		return ""
	}
	return fr.code.InstrText(fr.current)
}

// receive gives the entry's parameters the open halves of the arguments.
func (fr *lowFrame) receive(args []rt.Value) {
	params := fr.code.Blocks[0].Params
	for i := range fr.f.Params {
		t := fr.code.Signature().Param(i)
		fr.expect("an argument", args[i], t)
		ref, payload := lir.Halves(t)
		if ref != lir.NoClass {
			fr.words[params[0]], params = fr.reference(args[i]), params[1:]
		}
		if payload != lir.NoClass {
			fr.words[params[0]], params = word{bits: args[i].Int()}, params[1:]
		}
	}
}

func (fr *lowFrame) run() rt.Value {
	var passed []word
	for b := fr.code.Blocks[0]; ; {
		for i := range b.Instrs {
			in := &b.Instrs[i]
			fr.current, fr.pos = in, in.Pos
			if fr.tick(); !in.Is(lir.Ends) {
				fr.perform(in)
			}
		}
		if end := b.End(); end.Op == lir.Ret {
			result, _ := fr.gather(fr.code.Signature().Returns(), end.Args)
			return result
		}
		e := b.Edges[fr.successor(b)]
		passed = passed[:0]
		for _, v := range e.Args {
			passed = append(passed, fr.word(v))
		}
		for i, param := range e.To.Params {
			fr.words[param] = passed[i]
		}
		b = e.To
	}
}

// successor returns the place of the edge by which a block is left.
func (fr *lowFrame) successor(b *lir.Block) int32 {
	switch end := b.End(); end.Op {
	case lir.Trap:
		fr.faultf("no run should get here")
	case lir.Branch:
		if fr.bits(end.Args[0]) == 0 {
			return 1
		}
	case lir.Switch:
		if i := uint64(fr.bits(end.Args[0]) - fr.bits(end.Args[1])); i < uint64(len(b.Cases)) {
			return b.Cases[i]
		}
	}
	return 0
}

// perform runs an instruction that does not end its block.
func (fr *lowFrame) perform(in *lir.Instr) {
	switch a := in.Args; in.Op {
	case lir.Poll, lir.Sample, lir.Move:
	case lir.Copy:
		fr.define(in.Dst, fr.word(a[0]))
	case lir.Select:
		if fr.bits(a[0]) != 0 {
			fr.define(in.Dst, fr.word(a[1]))
		} else {
			fr.define(in.Dst, fr.word(a[2]))
		}
	case lir.Same, lir.Differ:
		same := fr.word(a[0]).ref == fr.word(a[1]).ref
		fr.define(in.Dst, word{bits: rt.Bool(same == (in.Op == lir.Same)).Int()})
	case lir.Offset:
		fr.define(in.Dst, fr.offset(fr.word(a[0]), fr.bits(a[1])))
	case lir.Load:
		fr.define(in.Dst, fr.load(in.Field, fr.word(a[0]), fr.bits(a[1])))
	case lir.Store:
		fr.store(in.Field, fr.word(a[0]), fr.bits(a[1]), fr.word(a[2]))
	case lir.Alloc:
		fr.define(in.Dst, fr.allocate(in.Shape, int(fr.bits(a[0]))))
	case lir.Call, lir.Protect:
		fr.scatter(in, fr.invoke(in))
	case lir.Runtime:
		result := operation.Bind(in.Site)(fr.rt, fr.siteArgs(in))
		if in.Dst != lir.None || in.Payload != lir.None {
			fr.expect("the result", result, in.Site.Result)
			fr.scatter(in, result)
		}
	case lir.Check:
		if fr.bits(a[0]) == 0 {
			operation.Bind(in.Site)(fr.rt, fr.siteArgs(in))
			fr.faultf("the condition is false, but the site does not fail")
		}
	default:
		fr.compute(in)
	}
}

func (fr *lowFrame) compute(in *lir.Instr) {
	var operands [3]int64
	for i, v := range in.Args {
		operands[i] = fr.bits(v)
	}
	result, ok := lir.Describe(in.Op).Compute(operands[0], operands[1], operands[2])
	if !ok {
		fr.faultf("nothing has ruled out operands on which it has no result")
	}
	fr.define(in.Dst, word{bits: result})
}

func (fr *lowFrame) invoke(in *lir.Instr) rt.Value {
	index, signatures := fr.bits(in.Args[0]), fr.code.Module.Signatures
	if uint64(index) >= uint64(len(signatures)) {
		fr.faultf("there is no function %d", index)
	}
	callee, halves := &signatures[index], in.Args[1:]
	if fr.code.Callee(in) == nil && (!callee.Boxed || len(halves) != 2*len(callee.Func.Params)) {
		fr.faultf("%s does not take %d boxed arguments", callee.Func.Name, len(halves)/2)
	}
	args := make([]rt.Value, len(callee.Func.Params))
	for i := range args {
		args[i], halves = fr.gather(callee.Param(i), halves)
	}
	call := func() rt.Value { return fr.call(int(index), args) }
	if in.Op == lir.Protect {
		return rt.Protect(func() rt.Value { return fr.traced(call) })
	}
	return call()
}

func (fr *lowFrame) siteArgs(in *lir.Instr) []rt.Value {
	args, halves := make([]rt.Value, len(in.Site.Types)), in.SiteArgs()
	for i, t := range in.Site.Types {
		args[i] = fr.value(fr.word(halves[2*i]), fr.bits(halves[2*i+1]))
		fr.expect("an operand", args[i], t)
	}
	return args
}

// gather returns the value of type t whose open halves start a list, and the rest of the list.
func (fr *lowFrame) gather(t op.Type, halves []lir.Value) (rt.Value, []lir.Value) {
	ref, payload := fr.decided(t)
	openRef, openPayload := lir.Halves(t)
	if openRef != lir.NoClass {
		ref, halves = fr.word(halves[0]), halves[1:]
	}
	if openPayload != lir.NoClass {
		payload, halves = fr.bits(halves[0]), halves[1:]
	}
	v := fr.value(ref, payload)
	fr.expect("a value", v, t)
	return v, halves
}

// decided returns the halves that all values of a type share. It asks a function of its
// own, since the answer may add a constant and a run must not change the program.
func (fr *lowFrame) decided(t op.Type) (ref word, payload int64) {
	scratch := lir.Func{Module: fr.code.Module}
	p := scratch.Decided(t)
	return fr.constant(scratch.Const(p.Ref)), scratch.Const(p.Payload).Int
}

// scatter gives the results of a call or a `runtime` their halves of a value.
func (fr *lowFrame) scatter(in *lir.Instr, v rt.Value) {
	fr.define(in.Dst, fr.reference(v))
	fr.define(in.Payload, word{bits: v.Int()})
}

func (fr *lowFrame) define(v lir.Value, w word) {
	if v != lir.None {
		fr.words[v] = w
	}
}

func (fr *lowFrame) bits(v lir.Value) int64 { return fr.word(v).bits }

func (fr *lowFrame) word(v lir.Value) word {
	if v.IsVar() {
		return fr.words[v]
	}
	return fr.constant(fr.code.Const(v))
}

func (fr *lowFrame) constant(c lir.Const) word {
	switch c.Kind {
	case lir.TagConst:
		return fr.reference(operation.Value(op.Const{Kind: op.Kinds(c.Int)}))
	case lir.TextConst:
		return fr.reference(rt.String(c.Text))
	case lir.StaticConst:
		return fr.reference(fr.rt.Singleton(image.ClassID(fr.decls.Classes()[c.Int-1])))
	case lir.RunConst:
		return word{ref: pointer(&fr.rt.Runtime), area: runState, count: 1}
	case lir.GlobalConst:
		return fr.reference(rt.FromHalves(pointer(&fr.globals[c.Int]), lir.KindBits(op.Cells)))
	}
	return word{bits: c.Int}
}
