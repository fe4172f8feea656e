package rt

import "math/bits"

// The dense part of a [Map] holds the value of every Integer key from 0 up to its length.
// Memo tables and sets of ids have such keys, and hashing would scatter them: reading a
// million in order took seven times as long. An absent key has the zero Value, so null is
// kept as storedNull.
//
// As in Lua, the part grows when the hashed one would have to. It is then over a
// quarter full, and it is given up when a sixteenth is left.

const minDense = 16

func storedNull() Value { return Value{n: 1} }

// covers reports whether a stored key belongs in the dense part.
func (t *keyTable) covers(key Value) bool { return key.n < uint64(len(t.dense)) && key.IsInt() }

func (t *keyTable) hasDense(i int64) bool { return t.dense[i] != Value{} }

func (t *keyTable) getDense(i int64) Value {
	if v := t.dense[i]; !v.IsNull() {
		return v
	}
	return Value{}
}

func (t *keyTable) putDense(i int64, v Value) {
	if v.IsNull() {
		v = storedNull()
	}
	t.dense[i] = v
}

// allDense yields the keys and values of the dense part.
func (t *keyTable) allDense(yield func(key, value Value) bool) {
	for i := range int64(len(t.dense)) {
		if t.hasDense(i) && !yield(Int(i), t.getDense(i)) {
			return
		}
	}
}

// growDense moves stored keys to a longer dense part, if they would fill enough of one.
// It reports whether it did, and the caller must then fill the buckets afresh.
func (m *Map) growDense() bool {
	t := m.keys
	var byWidth [65]int // how many keys need so many bits
	for _, key := range t.stored {
		if key.IsInt() {
			byWidth[bits.Len64(key.n)]++
		}
	}
	length, count := 0, int(t.count)-len(t.stored)
	for width := 0; 1<<width <= MaxArrayLength; width++ {
		if count += byWidth[width]; byWidth[width] > 0 && 4*count > 1<<width {
			length = max(1<<width, minDense)
		}
	}
	if length == 0 {
		return false
	}
	old, values := t.dense, m.values()
	t.dense, t.denseLength = Make[Value](length, length), uint32(length)
	copy(t.dense, old)
	kept := 0
	for at, key := range t.stored {
		if t.covers(key) {
			t.putDense(key.Int(), values[at])
		} else {
			t.stored[kept], values[kept] = key, values[at]
			kept++
		}
	}
	t.stored = doubled(t.stored[:kept]) // frees the space of those that have moved
	m.setValues(doubled(values[:kept]))
	vacate(values)
	return true
}

func (m *Map) setDense(i int64, v Value) {
	if !m.keys.hasDense(i) {
		m.checkNotFull()
		m.keys.count++
	}
	m.keys.putDense(i, v)
}

func (m *Map) deleteDense(i int64) bool {
	t := m.keys
	if !t.hasDense(i) {
		return false
	}
	t.dense[i] = Value{}
	if t.count--; 16*(int(t.count)-len(t.stored)) < len(t.dense) {
		old := keyTable{dense: t.dense}
		t.dense, t.denseLength, t.count = nil, 0, uint32(len(t.stored))
		for key, value := range old.allDense {
			m.Set(key, value)
		}
	}
	return true
}
