package regalloc

import (
	"math/bits"

	"github.com/hkc/hkc/irdefs/lir"
)

func (a *allocator) coloursOf(v lir.Value) *lir.Bitset { return &a.colours[half(a.ClassOf(v))] }

// lowestFree takes the lowest number that a set lacks.
func lowestFree(set *lir.Bitset) int32 {
	n := 0
	for _, word := range *set {
		if n += bits.TrailingZeros64(^word); ^word != 0 {
			break
		}
	}
	set.Add(n)
	return int32(n)
}

// colour gives a new value its word of the stack.
func (a *allocator) colour(v lir.Value) { a.vars[v] = variable{colour: lowestFree(a.coloursOf(v))} }

// stackWord returns the word of the stack that a value owns, and makes room for it.
func (a *allocator) stackWord(v lir.Value) lir.Location {
	colour := int(a.vars[v].colour)
	a.Frame.Spill = max(a.Frame.Spill, colour+1)
	return lir.StackWord(lir.Spill, colour, a.ClassOf(v))
}

// locate returns the best place to read a value from. A constant has none.
func (a *allocator) locate(v lir.Value) lir.Location {
	switch {
	case !v.IsVar():
		return 0
	case a.vars[v].at != 0:
		return a.vars[v].at
	}
	return a.stackWord(v)
}

func (a *allocator) assign(v lir.Value, at lir.Location) {
	a.holder[at.Index()], a.taken = v, a.taken|1<<at.Index()
	a.vars[v].at, a.vars[v].before = at, at
}

func (a *allocator) unassign(r int) {
	a.vars[a.holder[r]].at = 0
	a.holder[r], a.taken = lir.None, a.taken&^(1<<r)
}

// define notes a result in its register, unless there is none or nothing reads it.
func (a *allocator) define(v lir.Value, at lir.Location) {
	if at != 0 && a.liveAfter(v) {
		a.colour(v)
		a.assign(v, at)
	}
}

// releaseDead frees the places of those of the values that are not read again.
func (a *allocator) releaseDead(values []lir.Value) {
	for _, v := range values {
		if !v.IsVar() || a.liveAfter(v) {
			continue
		}
		state := &a.vars[v]
		if state.at == 0 && !state.spilled {
			continue
		}
		if state.at != 0 {
			a.unassign(state.at.Index())
		}
		if a.coloursOf(v).Remove(int(state.colour)); a.ClassOf(v) == lir.Ref {
			a.roots.Remove(int(state.colour))
		}
		state.spilled = false
	}
}

func (a *allocator) markSpilled(v lir.Value) {
	if a.vars[v].spilled = true; a.ClassOf(v) == lir.Ref {
		a.roots.Add(int(a.vars[v].colour))
	}
}

// spill makes sure that a value in a register is on the stack too.
func (a *allocator) spill(v lir.Value) {
	if !a.vars[v].spilled {
		a.move(v, a.vars[v].at, a.stackWord(v))
		a.markSpilled(v)
	}
}

// vacate moves a value out of a register: to a free one that is not locked, or else to
// the stack.
func (a *allocator) vacate(r int, locked lir.Registers) {
	v := a.holder[r]
	if a.free(v, locked) == 0 {
		a.spill(v)
		a.unassign(r)
		return
	}
	to := a.register(v, locked, nil)
	a.move(v, a.vars[v].at, to)
	a.unassign(r)
	a.assign(v, to)
}

// load puts a constant or a spilled value in a register. That of a constant counts as free
// again at once, so the caller locks it.
func (a *allocator) load(v lir.Value, locked lir.Registers) lir.Location {
	from, to := a.locate(v), a.register(v, locked, nil)
	if a.move(v, from, to); v.IsVar() {
		a.assign(v, to)
	}
	return to
}

func (a *allocator) free(v lir.Value, locked lir.Registers) lir.Registers {
	return a.target.For(a.ClassOf(v)) &^ a.taken &^ locked
}

// register returns an empty register for a value, emptying one if it must.
func (a *allocator) register(v lir.Value, locked lir.Registers, operands []lir.Location) lir.Location {
	free := a.free(v, locked)
	if free != 0 {
		return a.pick(v, free, operands...)
	}
	victim := a.furthest(a.target.For(a.ClassOf(v))&^locked, &a.holder, a.current, a.place)
	a.spill(a.holder[victim])
	a.unassign(victim)
	return lir.At(lir.Register, victim)
}

// pick returns the free register that is likeliest to spare a move: the one that the value
// is headed for, or had before, or else that of an operand.
func (a *allocator) pick(v lir.Value, free lir.Registers, operands ...lir.Location) lir.Location {
	isFree := func(l lir.Location) bool { return l.IsRegister() && free.Has(l.Index()) }
	if v.IsVar() {
		if at := a.headedFor(v); isFree(at) {
			return at
		}
		if at := a.vars[v].before; isFree(at) {
			return at
		}
	}
	// The head of the loop wants its own registers back at the end of the round.
	spare := free
	if l := a.loopOf[a.current.ID]; l != nil && free&^l.registers != 0 {
		spare &^= l.registers
	}
	for _, at := range operands {
		if isFree(at) {
			return at
		}
	}
	if calm := spare &^ a.target.Dividing &^ a.target.Shifting; calm != 0 {
		spare = calm
	}
	return lir.At(lir.Register, spare.First())
}
