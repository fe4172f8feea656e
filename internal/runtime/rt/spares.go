package rt

// Compiled code hands back an array or a map that it has proven dead, and takes it, emptied,
// the next time that it needs one. That spares the allocation, and the growing too. Each
// place in the code has a number, which others may share.

// NumSpares is a bound on those numbers.
const NumSpares = 64

// MaxSpareCapacity is the most items, or buckets, that are kept for reuse.
const MaxSpareCapacity = 1 << 16

// maxLargeSpare is the most items of the one array that is kept beyond that. A table that each
// round builds anew then stays in the processor's cache.
const maxLargeSpare = 1 << 20

type spares struct {
	arrays [NumSpares]*Array
	maps   [NumSpares]*Map
	large  uint // the number under which a large array was last kept
}

// SpareArray returns an empty array.
func (r *Runtime) SpareArray(number uint) (a *Array) {
	spare := &r.spares.arrays[number%NumSpares]
	if a, *spare = *spare, nil; a == nil {
		return NewArray()
	}
	return a
}

// SpareMap returns an empty map.
func (r *Runtime) SpareMap(number uint) (m *Map) {
	spare := &r.spares.maps[number%NumSpares]
	if m, *spare = *spare, nil; m == nil {
		return r.NewMap(0)
	}
	return m
}

// Recycle takes an array or a map that nothing will use again.
func (r *Runtime) Recycle(dead Value, number uint) {
	if dead.IsArray() {
		r.recycleArray(dead.Array(), number)
	} else {
		r.recycleMap(dead.Map(), number)
	}
}

func (r *Runtime) recycleArray(a *Array, number uint) {
	s := &r.spares
	if capacity := a.wordCap + a.valCap; capacity > maxLargeSpare {
		return
	} else if capacity > MaxSpareCapacity {
		s.arrays[s.large], s.large = nil, number%NumSpares
	}
	clear(a.vals())
	a.wordCount, a.valCount, s.arrays[number%NumSpares] = 0, 0, a
}

// recycleMap drops a map that is mostly empty, since clearing that would cost more than filling it did.
func (r *Runtime) recycleMap(m *Map, number uint) {
	t := m.keys
	size := len(t.buckets) + len(t.dense)
	if t.layout == nil && (size > MaxSpareCapacity || size > 16*int(t.count)) {
		return
	}
	if clear(m.values()); t.layout != nil {
		m.keys = r.noKeysYet()
	} else {
		clear(t.buckets)
		clear(t.dense)
		clear(t.stored)
		t.stored, t.count, t.probes = t.stored[:0], 0, 0
	}
	r.spares.maps[number%NumSpares] = m
}
