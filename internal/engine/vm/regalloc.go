package vm

import (
	"cmp"
	"slices"

	"github.com/hkc/hkc/irdefs/cfg"
	"github.com/hkc/hkc/irdefs/op"
)

// A location is where a value is: a register, or if negative a constant.
type location int32

func (loc location) inRegister() bool   { return loc >= 0 }
func (loc location) reg() reg           { return reg(loc) }
func (loc location) constant() op.Value { return op.Value(loc) }

func (fn *function) location(v op.Value) location {
	if v.IsVar() {
		return fn.locations[v]
	}
	return location(v)
}

// An allocator gives out registers. First it coalesces each PHI with those of its
// inputs that are never live at the same time, so that the edge needs no move.
// Then a linear scan gives each group a register from its first point to its last.
type allocator struct {
	*liveness
	leaders op.Renaming   // from each variable towards the one that names its group
	ranges  [][]liveRange // by leader, for the groups that have been candidates for coalescing
	hints   []hint
}

// A hint is two variables that save a move if they share a register.
type hint struct {
	a, b   op.Value
	weight int32
}

// maxRanges bounds the time that one attempt to coalesce takes.
const maxRanges = 128

// allocate returns the location of each variable, and the size of all registers.
func (a *allocator) allocate(l *liveness) ([]location, reg) {
	a.liveness, a.hints = l, a.hints[:0]
	a.leaders, a.ranges = cfg.Sized(a.leaders, l.f.NumVars()), cfg.Sized(a.ranges, l.f.NumVars())
	a.collectHints()
	slices.SortStableFunc(a.hints, func(x, y hint) int { return cmp.Compare(y.weight, x.weight) })
	for _, h := range a.hints {
		a.coalesce(a.leaders.Of(h.a), a.leaders.Of(h.b))
	}
	locations, size := a.scan()
	for v, alias := range a.alias {
		if alias.IsVar() {
			locations[v] = locations[a.leaders.Of(alias)]
		} else {
			locations[v] = location(alias)
		}
	}
	return locations, size
}

func (a *allocator) collectHints() {
	add := func(x, y op.Value, weight int32) {
		if y = a.resolve(y); x != op.None && y.IsVar() {
			a.hints = append(a.hints, hint{x, y, weight})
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

func (a *allocator) rangesOf(leader op.Value) []liveRange {
	if a.ranges[leader] == nil {
		a.ranges[leader] = a.exact(leader)
	}
	return a.ranges[leader]
}

// coalesce makes one group of two, unless they overlap. The leader of a group is
// the variable that is defined first.
func (a *allocator) coalesce(x, y op.Value) {
	if a.extents[y].from < a.extents[x].from {
		x, y = y, x
	}
	xs, ys := a.rangesOf(x), a.rangesOf(y)
	if x == y || len(xs)+len(ys) > maxRanges {
		return
	}
	both := make([]liveRange, 0, len(xs)+len(ys))
	for len(xs)+len(ys) > 0 {
		if len(xs) == 0 || len(ys) > 0 && ys[0].from < xs[0].from {
			xs, ys = ys, xs
		}
		if len(both) > 0 && xs[0].from < both[len(both)-1].to {
			return
		}
		both, xs = appendRange(both, xs[0]), xs[1:]
	}
	a.leaders[y], a.ranges[x], a.ranges[y] = x, both, nil
	a.extents[x].to = both[len(both)-1].to
}

// scan gives each leader a register. The parameters come first, and so get
// theirs in order.
func (a *allocator) scan() (locations []location, size reg) {
	locations = make([]location, a.f.NumVars())
	ending := make([]op.Value, a.starts[len(a.starts)-1]+1) // by point: a list of the leaders that end there
	next := make([]op.Value, len(locations))
	var free [3][]location
	point := int32(0)
	for _, v := range a.order {
		if a.leaders[v] != op.None {
			continue
		}
		extent := a.extents[v]
		for ; point <= extent.from; point++ {
			for dead := ending[point]; dead != op.None; dead = next[dead] {
				free[a.pool(dead)] = append(free[a.pool(dead)], locations[dead])
			}
		}
		if pool := &free[a.pool(v)]; len(*pool) > 0 {
			locations[v], *pool = (*pool)[len(*pool)-1], (*pool)[:len(*pool)-1]
		} else {
			locations[v], size = location(size), size+regSize
		}
		ending[extent.to], next[v] = v, ending[extent.to]
	}
	return locations, size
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
