package vm

import (
	"github.com/hkc/hkc/irdefs/cfg"
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/op"
)

// A plan says which instructions of a function need no code where they stand.
// The result of a copy is just another name for its operand. A condition that
// is read once is deferred: it is computed where it is tested, so that
//
//	%3 = ilt %i, %n;  %4 = ine %c, 32;  %5 = and %3, %4;  branch %5, b1, b2
//
// becomes two conditional jumps and no Bool.
type plan struct {
	f        *mir.Func
	alias    []op.Value  // by variable: what stands for it, which may be itself
	uses     []int32     // by variable, including those of its aliases
	defs     []*op.Instr // by variable, within the block being planned
	deferred []*op.Instr // by variable
}

func (p *plan) make(f *mir.Func) {
	n := f.NumVars()
	p.f, p.alias, p.uses = f, cfg.Sized(p.alias, n), cfg.Sized(p.uses, n)
	p.defs, p.deferred = cfg.Sized(p.defs, n), cfg.Sized(p.deferred, n)
	for v := range p.alias {
		p.alias[v] = op.Value(v)
	}
	for in := range f.Instrs() {
		switch {
		case in.Dst == op.None:
		case p.copies(in) || op.InfoOf(in.Op).Flow == op.Passes:
			p.alias[in.Dst] = p.resolve(in.Args[0])
		case op.InfoOf(in.Op).Flow == op.Stores:
			p.alias[in.Dst] = op.Null
		}
	}
	for _, b := range f.Blocks {
		p.countUses(b)
	}
	for _, b := range f.Blocks {
		p.deferConditions(b)
	}
}

func (p *plan) copies(in *op.Instr) bool {
	return in.Op == op.Copy || in.Op == op.Truthy && p.f.TypeOf(in.Args[0]).Only(op.Bools)
}

// resolve returns the variable or constant that stands for v.
func (p *plan) resolve(v op.Value) op.Value {
	if v.IsVar() {
		return p.alias[v]
	}
	return v
}

// vanishes reports whether an instruction has no code in its own place.
func (p *plan) vanishes(in *op.Instr) bool { return p.copies(in) || p.deferred[in.Dst] != nil }

// result returns the variable that an instruction must set, or None.
func (p *plan) result(in *op.Instr) op.Value {
	if p.uses[in.Dst] == 0 || p.vanishes(in) {
		return op.None
	}
	return in.Dst
}

func (p *plan) countUses(b *mir.Block) {
	count := func(values ...op.Value) {
		for _, v := range values {
			if v = p.resolve(v); v.IsVar() {
				p.uses[v]++
			}
		}
	}
	for i := range b.Instrs {
		if in := &b.Instrs[i]; !p.copies(in) {
			count(in.Args...)
		}
	}
	count(b.Arg)
	for _, e := range b.Edges() {
		count(e.Args...)
	}
}

func (p *plan) deferConditions(b *mir.Block) {
	calm := len(b.Instrs) // from here on, no instruction can tell when a weak target dies
	for calm > 0 && p.f.Effects(&b.Instrs[calm-1])&^(op.Fails|op.Guarded|op.Volatile) == 0 {
		calm--
	}
	for i := range b.Instrs {
		in := &b.Instrs[i]
		switch {
		case in.Op == op.Not || in.Op == op.And || in.Op == op.Or:
			for _, v := range in.Args {
				p.deferPure(v)
			}
		case in.Op == op.Select && !p.selectsWithoutJump(in):
			p.deferPure(in.Args[0])
			p.deferLast(in.Args[0], b.Instrs[max(i-maxPassed, 0):i])
		}
		if isCondition(in.Op) && !p.copies(in) && p.uses[in.Dst] == 1 && (i >= calm || p.f.Effects(in)&op.Volatile == 0) {
			p.defs[in.Dst] = in
		}
	}
	if b.Kind == mir.Branch {
		p.deferPure(b.Arg)
		p.deferLast(b.Arg, b.Instrs)
	}
	for i := range b.Instrs {
		p.defs[b.Instrs[i].Dst] = nil
	}
}

// candidate returns the condition of this block that defines v for one reader.
func (p *plan) candidate(v op.Value) *op.Instr {
	if v = p.resolve(v); v.IsVar() {
		return p.defs[v]
	}
	return nil
}

func (p *plan) deferPure(v op.Value) {
	if in := p.candidate(v); in != nil && p.f.Effects(in)&^op.Volatile == 0 {
		p.deferred[in.Dst] = in
	}
}

// maxPassed is how far a condition that may fail moves to reach a select, of
// which a block may have any number.
const maxPassed = 8

// deferLast defers a condition that may fail to just after some instructions,
// if it is sure to be tested there and none in between could tell.
func (p *plan) deferLast(v op.Value, instrs []op.Instr) {
	test := p.candidate(v)
	for test != nil && test.Op == op.Not {
		test = p.candidate(test.Args[0])
	}
	for i := len(instrs) - 1; test != nil && i >= 0; i-- {
		if in := &instrs[i]; in == test {
			p.deferred[in.Dst] = in
			return
		} else if p.f.Effects(in)&^op.Volatile != 0 {
			return
		}
	}
}

// selectsWithoutJump reports whether a select is best done by computing its
// condition as a value.
func (p *plan) selectsWithoutJump(in *op.Instr) bool {
	test := p.candidate(in.Args[0])
	return test != nil && p.likelyInts(test) && (p.resolve(in.Args[1]).IsVar() || p.resolve(in.Args[2]).IsVar())
}

func isCondition(code op.Code) bool { return op.InfoOf(code).Gives == op.Bools }

// likelyInts reports whether an instruction compares two Integers, unless it fails.
func (p *plan) likelyInts(in *op.Instr) bool {
	if in.Op == op.Eq || in.Op == op.Ne {
		return p.all(in.Args, op.Ints)
	}
	return op.IsComparison(in.Op) && p.all(in.Args, op.Ints|op.Nulls)
}

// all reports whether the operands are all proven to be of the kinds.
func (p *plan) all(operands []op.Value, kinds op.Kinds) bool {
	for _, v := range operands {
		if !p.typeOf(v).Only(kinds) {
			return false
		}
	}
	return true
}

// typeOf returns what is known of v under either of its names.
func (p *plan) typeOf(v op.Value) op.Type { return p.f.TypeOf(v).Intersect(p.f.TypeOf(p.resolve(v))) }

// reads calls visit with each variable that must be in a register for the
// operands to be had.
func (p *plan) reads(visit func(op.Value), operands ...op.Value) {
	for _, v := range operands {
		if v = p.resolve(v); !v.IsVar() {
			continue
		}
		if in := p.deferred[v]; in != nil {
			p.reads(visit, in.Args...)
		} else {
			visit(v)
		}
	}
}
