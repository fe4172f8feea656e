package rt

import (
	"math/rand/v2"
	"strconv"
)

// Map is a MapBox. Its methods take a key that is a String or an Integer;
// [Runtime.MapKey] makes one from any value.
//
// The language says that a key is text. A String that spells an Integer is
// stored as that Integer, so that neither form needs an allocation to look up.
//
// The values are unordered, with no gaps, and the keys are apart from them.
type Map struct {
	keys     *keyTable
	items    pointer // the first value
	capacity uint32
}

// NewMap returns an empty map that shares its keys with no other.
func NewMap() *Map { return &Map{keys: &noKeys} }

// MapOf returns a map of the keys and values that alternate in pairs.
func (r *Runtime) MapOf(pairs ...Value) *Map {
	m := r.NewMap(len(pairs) / 2)
	for ; len(pairs) >= 2; pairs = pairs[2:] {
		t := m.keys
		key, word := wordOf(r.MapKey(pairs[0]), t.seed)
		if next := t.next[SuccessorOf(word)]; next.lastWord == word && isExact(word) {
			m.keys, *m.value(t.count) = next, pairs[1]
		} else {
			m.Set(key, pairs[1])
		}
	}
	return m
}

// CopyMap returns a new map of the entries of m.
func (r *Runtime) CopyMap(m *Map) *Map {
	other := r.NewMap(len(m.values()))
	for key, value := range m.all {
		other.Set(key, value)
	}
	return other
}

// MapKey returns v if it is a String or an Integer, else its display text. It fails
// if that text would be the same for other values, as a map's or a function's is.
func (r *Runtime) MapKey(v Value) Value {
	if v.IsInt() || v.IsString() {
		return v
	}
	return r.textOf(v, true)
}

// Len returns the number of entries.
func (m *Map) Len() int64 { return int64(m.keys.count) }

// Has reports whether key is present.
func (m *Map) Has(key Value) bool {
	t := m.keys
	key, word := wordOf(key, t.seed)
	if t.covers(key) {
		return t.hasDense(key.Int())
	}
	return t.find(key, word) != absent
}

// Get returns the value of key, or null if it is absent.
func (m *Map) Get(key Value) Value {
	t := m.keys
	key, word := wordOf(key, t.seed)
	if t.covers(key) {
		return t.getDense(key.Int())
	}
	if at := t.find(key, word); at != absent {
		return *m.value(uint32(at))
	}
	return Value{}
}

// AtHome is the inlinable part of [Map.Get], for a String whose [KeyWord] is exact. It
// returns nil unless that key is in its home bucket.
func (m *Map) AtHome(word uint64) *Value {
	if b := &m.keys.buckets[m.keys.home(word)]; b.word == word {
		return m.value(b.at)
	}
	return nil
}

// Set stores value under key.
func (m *Map) Set(key, value Value) {
	t := m.keys
	key, word := wordOf(key, t.seed)
	if t.covers(key) {
		m.setDense(key.Int(), value)
	} else if at := t.find(key, word); at != absent {
		*m.value(uint32(at)) = value
	} else {
		m.add(key, word, value)
	}
}

// add appends an entry for a stored key that is absent.
func (m *Map) add(key Value, word uint64, value Value) {
	m.checkNotFull()
	t := m.keys
	at := uint32(len(t.stored))
	if at == m.capacity {
		old := m.values()
		m.setValues(doubled(old))
		vacate(old)
	}
	if t.layout != nil {
		if child := t.child(key, word); child != nil {
			m.keys, *m.value(at) = child, value
			return
		}
		t = t.unshared()
		m.keys = t
	}
	if t.note(key); t.isCrowded() {
		m.rebuild(key)
		m.Set(key, value) // its word may have changed, or it may now be dense
		return
	}
	if len(t.stored) == cap(t.stored) {
		t.stored = doubled(t.stored)
	}
	t.stored, *m.value(at) = append(t.stored, key), value
	t.count++
	t.link(word, at)
}

// rebuild makes room in the map's own table for another key.
func (m *Map) rebuild(next Value) {
	t := m.keys
	changed := next.IsInt() && len(t.stored) >= maxSharedInts && m.growDense()
	if t.seed == 0 && len(t.stored) > maxUnseeded/2 { // it will double before it is rebuilt again
		t.seed, changed = rand.Uint64()|1, true
	}
	if changed {
		t.fill(t.rehash())
	} else {
		t.fill(t.buckets)
	}
}

func (m *Map) checkNotFull() {
	if m.Len() >= MaxArrayLength {
		panic(arrayTooLong())
	}
}

// Delete removes key and reports whether it was present.
func (m *Map) Delete(key Value) bool {
	key, word := wordOf(key, m.keys.seed)
	if m.keys.covers(key) {
		return m.deleteDense(key.Int())
	}
	at := m.keys.find(key, word)
	if at == absent {
		return false
	}
	if m.keys.layout != nil {
		m.keys = m.keys.unshared()
	}
	values := m.values()
	values[at], values[len(values)-1] = values[len(values)-1], Value{}
	m.keys.remove(at)
	return true
}

// Clear removes every entry.
func (m *Map) Clear() {
	vacate(m.values())
	*m = Map{keys: &noKeys}
}

// all yields the keys, as they are stored, and the values.
func (m *Map) all(yield func(key, value Value) bool) {
	// The loop's body may run a program's method, which may change the map.
	for at := 0; at < len(m.keys.stored); at++ {
		if !yield(m.keys.stored[at], *m.value(uint32(at))) {
			return
		}
	}
	(&keyTable{dense: m.keys.dense}).allDense(yield)
}

// Keys returns a new array of the keys, as Strings ordered by bytes.
func (m *Map) Keys() *Array {
	texts, order := m.keys.ordered()
	keys := NewBoxedArray(len(order))
	for i, item := range order {
		*keys.val(int64(i)) = texts[item.at]
	}
	keys.valCount = uint32(len(order))
	return keys
}

// Values returns a new array of the values, in the order of [Map.Keys].
func (m *Map) Values() *Array {
	values := m.listedValues()
	_, order := m.keys.ordered()
	return ArrayOf(len(order), func(i int) Value { return values[order[i].at] })
}

// listedValues returns the values as [Map.all] lists them. The slice may be the map's own.
func (m *Map) listedValues() []Value {
	if m.keys.dense == nil {
		return m.values()
	}
	values := Make[Value](0, int(m.Len()))
	for _, value := range m.all {
		values = append(values, value)
	}
	return values
}

// ordered returns the text of each key, as [Map.all] lists them, and their order by bytes. A
// layout remembers both.
func (t *keyTable) ordered() (texts []Value, order []ranked) {
	if t.count == 0 {
		return nil, nil
	} else if t.layout != nil && t.order != nil {
		return t.texts, t.order
	}
	if texts = t.stored; t.hadInteger != 0 {
		var digits decimalBlocks
		texts = Make[Value](0, int(t.count))
		for _, key := range t.stored {
			if key.IsInt() {
				key = digits.text(key.Int())
			}
			texts = append(texts, key)
		}
		for key := range t.allDense {
			texts = append(texts, digits.text(key.Int()))
		}
	}
	if order = textOrder(texts); t.layout != nil {
		t.texts, t.order = texts, order
	}
	return texts, order
}

func keyText(key Value) string {
	if key.IsInt() {
		return strconv.FormatInt(key.Int(), 10)
	}
	return key.Str()
}
