package rt

import (
	"math/bits"
	"slices"
)

// dense is the part of a [Map] that holds every Integer key from 0 up to its
// length. Memo tables and sets of ids have such keys, and hashing would scatter
// them: reading a million in order took seven times as long.
//
// As in Lua, the part grows when the hashed one would have to. It is then over a
// quarter full, and it is given up when a sixteenth is left.
type dense struct {
	values []Value // the zero Value where a key is absent, so null is kept as storedNull
	count  int
}

func storedNull() Value { return Value{n: 1} }

// covers reports whether a stored key belongs in d, which may be nil.
func (d *dense) covers(key Value) bool {
	return d != nil && key.IsInt() && key.n < uint64(len(d.values))
}

func (d *dense) has(i int64) bool { return d.values[i] != Value{} }

func (d *dense) get(i int64) Value {
	if v := d.values[i]; !v.IsNull() {
		return v
	}
	return Value{}
}

func (d *dense) set(i int64, v Value) {
	if !d.has(i) {
		d.count++
	}
	if v.IsNull() {
		v = storedNull()
	}
	d.values[i] = v
}

// all yields the keys and values in d, which may be nil.
func (d *dense) all(yield func(key, value Value) bool) {
	for i := int64(0); d != nil && i < int64(len(d.values)); i++ {
		if d.has(i) && !yield(Int(i), d.get(i)) {
			return
		}
	}
}

// growDense moves hashed entries to a longer dense part, if they would fill enough
// of one. The caller rebuilds the index.
func (m *Map) growDense() {
	var byWidth [65]int // how many keys need so many bits
	for _, e := range m.entries {
		if e.key.IsInt() {
			byWidth[bits.Len64(e.key.n)]++
		}
	}
	var old dense
	if m.dense != nil {
		old = *m.dense
	}
	length, count := 0, old.count
	for width := 0; 1<<width <= MaxArrayLength; width++ {
		if count += byWidth[width]; byWidth[width] > 0 && 4*count > 1<<width {
			length = 1 << width
		}
	}
	if length <= maxUnindexed {
		return
	}
	m.dense, m.lastKey = &dense{Make[Value](length, length), old.count}, Value{}
	copy(m.dense.values, old.values)
	m.entries = slices.DeleteFunc(m.entries, func(e mapEntry) bool {
		moves := m.dense.covers(e.key)
		if moves {
			m.dense.set(e.key.Int(), e.value)
		}
		return moves
	})
	m.entries = slices.Clone(m.entries) // frees the space of those that have moved
}

func (m *Map) setDense(i int64, v Value) {
	if !m.dense.has(i) {
		m.checkNotFull()
	}
	m.dense.set(i, v)
}

func (m *Map) deleteDense(i int64) bool {
	d := m.dense
	if !d.has(i) {
		return false
	}
	d.values[i] = Value{}
	if d.count--; 16*d.count < len(d.values) {
		m.dense, m.lastKey = nil, Value{}
		for key, value := range d.all {
			m.Set(key, value)
		}
	}
	return true
}
