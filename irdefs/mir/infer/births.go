package infer

import (
	"slices"

	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/op"
)

// births is an analysis of definite assignment. It finds the slots of a new box that are set
// on every path before anything can read them. The null with which they start is never seen.
type births struct {
	m       *mir.Module
	callees map[birthCall]birth
	depth   int
}

// A birthCall passes a box under construction to one parameter.
type birthCall struct {
	class  *op.Class
	callee *mir.Func
	param  int
}

// A birth is what some code does to a box none of whose slots is set at its start.
type birth struct {
	exposed  slotSet // may be read before they are set
	assigned slotSet // are set or exposed whenever the function returns
}

// A slotSet has a bit for each of the first 64 slots of a class. Any others count as exposed.
type slotSet uint64

const allSlots = ^slotSet(0)

func (s slotSet) has(i int) bool { return ^s&(1<<i) == 0 }

// The most calls, one inside another, and the most instructions of one function that are followed.
const (
	maxBirthDepth  = 8
	maxBirthLength = 512
)

// follow walks the paths that start at b.Instrs[next], until nothing is left to decide.
func (a *births) follow(c *op.Class, object op.Value, b *mir.Block, next int) birth {
	w := birthWalk{births: a, class: c, object: object, steps: maxBirthLength, birth: birth{assigned: allSlots}}
	w.walk(b, next, allSlots<<len(c.Slots))
	return w.birth
}

type birthWalk struct {
	*births
	birth
	class  *op.Class
	object op.Value
	steps  int
	atHead map[*mir.Block]slotSet // what is set on all paths to a block so far
}

func (w *birthWalk) walk(b *mir.Block, next int, set slotSet) {
	for i := next; i < len(b.Instrs); i++ {
		in := &b.Instrs[i]
		if set|w.exposed == allSlots || in.Dst == w.object {
			return
		}
		if w.steps--; w.steps < 0 {
			w.exposed |= ^set
		} else if slices.Contains(in.Args, w.object) {
			set |= w.use(in, set)
		}
	}
	if w.steps--; w.steps < 0 || b.Arg == w.object {
		w.exposed |= ^set
	}
	if b.Kind == mir.Ret {
		w.assigned &= set
	}
	for _, e := range b.Edges() {
		if slices.Contains(e.Args, w.object) {
			w.exposed |= ^set
		}
		before, visited := w.atHead[e.To]
		if !visited {
			before = allSlots
		}
		if set|w.exposed != allSlots && before&set != before {
			if w.atHead == nil {
				w.atHead = map[*mir.Block]slotSet{}
			}
			w.atHead[e.To] = before & set
			w.walk(e.To, 0, before&set)
		}
	}
}

// use notes which slots an instruction that takes the box exposes, and returns those that it sets.
func (w *birthWalk) use(in *op.Instr, set slotSet) slotSet {
	does, at := birth{exposed: allSlots}, slices.Index(in.Args, w.object)
	switch slot := w.class.Slot(in.Name); {
	case slices.Contains(in.Args[at+1:], w.object):
	case in.Op == op.Call:
		does = w.call(birthCall{w.class, w.m.Lookup(in.Name), at})
	case at > 0:
	case in.Op == op.Invoke:
		if method, _ := w.m.Resolve(w.class, in.Name, len(in.Args)-1); method != nil {
			does = w.call(birthCall{w.class, w.m.Funcs[method.Index], 0})
		}
	case slot < 0 || w.class.HasGetter(in.Name):
	case in.Op == op.SetField || in.Op == op.SetSlot:
		does = birth{assigned: 1 << slot}
	case in.Op == op.GetField || in.Op == op.GetSlot || in.Op == op.GetProp:
		does = birth{exposed: 1 << slot}
	}
	w.exposed |= does.exposed &^ set
	return does.assigned
}

func (a *births) call(key birthCall) birth {
	if known, ok := a.callees[key]; ok {
		return known
	}
	if a.callees == nil {
		a.callees = map[birthCall]birth{}
	}
	a.callees[key] = birth{exposed: allSlots} // which is what a recursive call finds
	if a.depth++; a.depth <= maxBirthDepth {
		a.callees[key] = a.follow(key.class, key.callee.Params[key.param], key.callee.Blocks[0], 0)
	}
	a.depth--
	return a.callees[key]
}
