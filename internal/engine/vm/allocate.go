package vm

import (
	"cmp"
	"slices"

	"github.com/hkc/hkc/irdefs/cfg"
	"github.com/hkc/hkc/irdefs/op"
)

// A home is where a value is: a register, or if negative a constant.
type home int32

func (h home) inRegister() bool   { return h >= 0 }
func (h home) reg() reg           { return reg(h) }
func (h home) constant() op.Value { return op.Value(h) }

func (fn *function) home(v op.Value) home {
	if v.IsVar() {
		return fn.homes[v]
	}
	return home(v)
}

// An allocator gives out registers. First it joins each PHI with those of its
// inputs that are never live at the same time, so that the edge needs no move.
// Then one scan gives each group a register from its first point to its last.
type allocator struct {
	*liveness
	leaders op.Renaming // from each variable towards the one that names its group
	spans   [][]span    // by leader, for the groups that have tried to join
	wishes  []wish
}

// A wish is two variables that would rather share a register.
type wish struct {
	a, b   op.Value
	weight int32
}

// maxSpans bounds the time that one attempt to join takes.
const maxSpans = 128

// allocate returns the home of each variable, and the size of all registers.
func (a *allocator) allocate(l *liveness) ([]home, reg) {
	a.liveness, a.wishes = l, a.wishes[:0]
	a.leaders, a.spans = cfg.Sized(a.leaders, l.f.NumVars()), cfg.Sized(a.spans, l.f.NumVars())
	a.collectWishes()
	slices.SortStableFunc(a.wishes, func(x, y wish) int { return cmp.Compare(y.weight, x.weight) })
	for _, w := range a.wishes {
		a.join(a.leaders.Of(w.a), a.leaders.Of(w.b))
	}
	homes, size := a.scan()
	for v, alias := range a.alias {
		if alias.IsVar() {
			homes[v] = homes[a.leaders.Of(alias)]
		} else {
			homes[v] = home(alias)
		}
	}
	return homes, size
}

func (a *allocator) collectWishes() {
	add := func(x, y op.Value, weight int32) {
		if y = a.resolve(y); x != op.None && y.IsVar() {
			a.wishes = append(a.wishes, wish{x, y, weight})
		}
	}
	for _, b := range a.f.Blocks {
		for i := range b.Instrs {
			if in := &b.Instrs[i]; in.Op == op.Select {
				add(a.result(in), in.Args[1], 2*a.depths[b.ID])
				add(a.result(in), in.Args[2], 2*a.depths[b.ID])
			}
		}
		for _, e := range b.Edges() {
			weight := 2*min(a.depths[b.ID], a.depths[e.To.ID]) + int32(bit(e.To.ID <= b.ID))
			for i, v := range e.Args {
				add(e.To.Phis[i], v, weight)
			}
		}
	}
}

func (a *allocator) spansOf(leader op.Value) []span {
	if a.spans[leader] == nil {
		a.spans[leader] = a.exact(leader)
	}
	return a.spans[leader]
}

// join makes one group of two, unless they overlap. The leader of a group is
// the variable that is defined first.
func (a *allocator) join(x, y op.Value) {
	if a.extents[y].from < a.extents[x].from {
		x, y = y, x
	}
	xs, ys := a.spansOf(x), a.spansOf(y)
	if x == y || len(xs)+len(ys) > maxSpans {
		return
	}
	both := make([]span, 0, len(xs)+len(ys))
	for len(xs)+len(ys) > 0 {
		if len(xs) == 0 || len(ys) > 0 && ys[0].from < xs[0].from {
			xs, ys = ys, xs
		}
		if len(both) > 0 && xs[0].from < both[len(both)-1].to {
			return
		}
		both, xs = appendSpan(both, xs[0]), xs[1:]
	}
	a.leaders[y], a.spans[x], a.spans[y] = x, both, nil
	a.extents[x].to = both[len(both)-1].to
}

// scan gives each leader a register. The parameters come first, and so get
// theirs in order.
func (a *allocator) scan() (homes []home, size reg) {
	homes = make([]home, a.f.NumVars())
	ending := make([]op.Value, a.starts[len(a.starts)-1]+1) // by point: a list of the leaders that end there
	next := make([]op.Value, len(homes))
	var free [3][]home
	point := int32(0)
	for _, v := range a.order {
		if a.leaders[v] != op.None {
			continue
		}
		extent := a.extents[v]
		for ; point <= extent.from; point++ {
			for dead := ending[point]; dead != op.None; dead = next[dead] {
				free[a.pool(dead)] = append(free[a.pool(dead)], homes[dead])
			}
		}
		if pool := &free[a.pool(v)]; len(*pool) > 0 {
			homes[v], *pool = (*pool)[len(*pool)-1], (*pool)[:len(*pool)-1]
		} else {
			homes[v], size = home(size), size+regSize
		}
		ending[extent.to], next[v] = v, ending[extent.to]
	}
	return homes, size
}

// pool keeps Integers and Floats to registers of their own, as storing a number
// is cheaper over one of its kind.
func (a *allocator) pool(v op.Value) int {
	switch a.f.TypeOf(v).Kinds &^ op.Nulls {
	case op.Ints:
		return 1
	case op.Floats:
		return 2
	}
	return 0
}
