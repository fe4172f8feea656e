package regalloc

import (
	"math/bits"

	"github.com/hkc/hkc/irdefs/lir"
)

// cross emits the moves that turn the current state into the one that an edge's block
// starts with. It leaves the current state as it is, for the other edges.
func (a *allocator) cross(e lir.Edge) {
	a.prepare(e)
	a.moves.emit(a)
}

// prepare gathers the moves of an edge.
func (a *allocator) prepare(e lir.Edge) {
	if !a.decided[e.To.ID] {
		a.decide(e)
	}
	for i, h := range e.To.Entry {
		v := h.Value
		if i < len(e.Args) {
			v = e.Args[i]
		} else if !h.At.IsRegister() && a.vars[v].spilled {
			continue
		}
		a.moves.add(v, a.locate(v), h.At)
	}
}

// split puts a block with the moves of an edge on it, if it needs any.
func (a *allocator) split(from *lir.Block, e *lir.Edge, order []*lir.Block) []*lir.Block {
	if a.prepare(*e); a.moves.empty() {
		return order
	}
	between := a.NewBlock()
	between.ID, between.Cold = -1, from.Cold || e.To.Cold
	for i, h := range e.To.Entry {
		if i < len(e.Args) && e.Args[i].IsVar() {
			between.Entry = append(between.Entry, lir.Held{Value: e.Args[i], At: a.locate(e.Args[i])})
		} else if i >= len(e.Args) {
			if a.vars[h.Value].spilled && a.vars[h.Value].at != 0 {
				between.Entry = append(between.Entry, lir.Held{Value: h.Value, At: a.stackWord(h.Value)})
			}
			between.Entry = append(between.Entry, lir.Held{Value: h.Value, At: a.locate(h.Value)})
		}
	}
	a.Block = between
	a.moves.emit(a)
	jump := a.Instr(lir.Jump)
	jump.At = a.placement(0)
	a.End(jump, *e)
	to := e.To
	*e = lir.Edge{To: between}

	// It goes where it keeps a warm path straight, and otherwise out of the way. Every block
	// must follow one of its predecessors, and the last edge from before it may be this one.
	a.entering[to.ID]--
	switch {
	case to.ID <= from.ID && !between.Cold:
		return append(order, between)
	case to.ID > from.ID && (a.entering[to.ID] == 0 || to.ID == from.ID+1):
		a.before[to.ID] = between
	default:
		a.late = append(a.late, between)
	}
	return order
}

// A start is the state at the start of a block, while it is being decided.
type start struct {
	holder [64]lir.Value
	taken  lir.Registers
}

func (s *start) put(v lir.Value, r int) { s.holder[r], s.taken = v, s.taken|1<<r }

// temporaries is how many registers a loop is taken to need besides those of the values
// that are live between its blocks.
const temporaries = 2

// decide sets the Entry of a block from the state on the first edge to it. The parameters
// come first, one place each.
func (a *allocator) decide(e lir.Edge) {
	b, live := e.To, a.lifetimes.LiveIn[e.To.ID]
	a.decided[b.ID] = true
	l := a.loopOf[b.ID]
	if l != nil && l.header != b.ID {
		l = nil
	}
	crowded := func(v lir.Value) bool {
		class := a.ClassOf(v)
		return l != nil && (l.mayCall || l.pressure[bank(class)]+temporaries > bits.OnesCount64(uint64(a.target.For(class))))
	}
	readInLoop := func(v lir.Value) bool { return !l.alwaysCalls && a.nextUse(v, l.start) < l.end }

	var s start
	var colours [2]lir.Bitset
	for _, v := range live {
		if at := a.vars[v].at; at != 0 && (!crowded(v) || readInLoop(v)) {
			s.put(v, at.Index())
		}
		if len(b.Params) > 0 {
			colours[half(a.ClassOf(v))].Add(int(a.vars[v].colour))
		}
	}
	for i, param := range b.Params {
		a.vars[param] = variable{colour: lowestFree(&colours[half(a.ClassOf(param))])}
		a.admit(&s, b, param, a.locate(e.Args[i]))
	}
	for _, v := range live {
		class := a.target.For(a.ClassOf(v))
		if l != nil && a.vars[v].at == 0 && readInLoop(v) && bits.OnesCount64(uint64(class&^s.taken)) > temporaries {
			s.put(v, a.pick(v, class&^s.taken).Index())
		}
	}
	if l != nil {
		l.registers = s.taken
	}

	b.Entry = make([]lir.Held, 0, len(b.Params)+len(live)+bits.OnesCount64(uint64(s.taken)))
	for r := range s.taken.All {
		a.vars[s.holder[r]].next = lir.At(lir.Register, r)
	}
	for _, v := range b.Params {
		at := a.vars[v].next
		if a.wanted[v] = at; at == 0 {
			at = a.stackWord(v)
		}
		b.Entry = append(b.Entry, lir.Held{Value: v, At: at})
	}
	for _, v := range live {
		at := a.vars[v].next
		if at != 0 {
			b.Entry = append(b.Entry, lir.Held{Value: v, At: at})
		}
		// What a loop may have to spill is stored once, before it.
		if at == 0 || a.vars[v].spilled || crowded(v) {
			b.Entry = append(b.Entry, lir.Held{Value: v, At: a.stackWord(v)})
		}
	}
	for r := range s.taken.All {
		a.vars[s.holder[r]].next = 0
	}
}

// admit gives a parameter a register, unless each holds something that is read sooner.
func (a *allocator) admit(s *start, b *lir.Block, param lir.Value, source lir.Location) {
	class := a.target.For(a.ClassOf(param))
	if free := class &^ s.taken; free != 0 {
		s.put(param, a.pick(param, free, source).Index())
	} else if victim := a.furthest(class, &s.holder, b, -1); a.distance(s.holder[victim], b, 0) > a.distance(param, b, 0) {
		s.put(param, victim)
	}
}

func half(c lir.Class) int {
	if c == lir.Ref {
		return 0
	}
	return 1
}
