package rt

import (
	"math/bits"
	"slices"
	"strconv"
	"strings"
)

// Map is a MapBox. Its methods take a key that is a String or an Integer;
// [Runtime.MapKey] makes one from any value.
//
// The language says that a key is text. A String that spells an Integer is
// stored as that Integer, so that neither form needs an allocation to look up.
//
// Entries are unordered, with no gaps. A small map is searched from end to end; a
// larger one also has an open-addressed index, probed linearly. Small Integer keys
// may be in a [dense] part instead.
type Map struct {
	entries []mapEntry
	index   []uint32 // 1 + a position in entries, or 0; the length is a power of two
	dense   *dense

	// The latest search, so that has, get and set of one key search once.
	lastKey  Value
	lastAt   int
	lastHash uint64 // if lastAt is absent
}

type mapEntry struct {
	hash       uint64
	key, value Value
}

const maxUnindexed = 8

// [Map.Find] gives a position in the entries, or absent, or for the key k of the
// dense part, present or not, inDense - k.
const (
	absent  = -1
	inDense = -2
)

// NewMap returns an empty map.
func NewMap() *Map { return &Map{} }

// MapOf returns a map of the keys and values that alternate in pairs.
func (r *Runtime) MapOf(pairs ...Value) *Map {
	m := &Map{entries: make([]mapEntry, 0, len(pairs)/2)}
	for ; len(pairs) >= 2; pairs = pairs[2:] {
		m.Set(r.MapKey(pairs[0]), pairs[1])
	}
	return m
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
func (m *Map) Len() int64 {
	if m.dense != nil {
		return int64(len(m.entries) + m.dense.count)
	}
	return int64(len(m.entries))
}

// Has reports whether key is present.
func (m *Map) Has(key Value) bool {
	if m.dense.covers(key) {
		return m.dense.has(key.Int())
	}
	at := m.Find(key)
	return at >= 0 || at != absent && m.dense.has(int64(inDense-at))
}

// Get returns the value of key, or null if it is absent.
func (m *Map) Get(key Value) Value {
	if m.dense.covers(key) {
		return m.dense.get(key.Int())
	}
	switch at := m.Find(key); {
	case at >= 0:
		return m.entries[at].value
	case at != absent:
		return m.dense.get(int64(inDense - at))
	}
	return Value{}
}

// Set stores value under key.
func (m *Map) Set(key, value Value) {
	if m.dense.covers(key) {
		m.setDense(key.Int(), value)
		return
	}
	switch at := m.Find(key); {
	case at >= 0:
		m.entries[at].value = value
	case at != absent:
		m.setDense(int64(inDense-at), value)
	default:
		m.add(key, value)
	}
}

// Hinted returns the value at a position that [Map.Find] once gave, if that very
// key is still there, bit for bit; otherwise nil. It serves inline caches.
func (m *Map) Hinted(at int, key Value) *Value {
	if uint(at) < uint(len(m.entries)) && m.entries[at].key == key {
		return &m.entries[at].value
	}
	return nil
}

// Find returns the position of key, which is negative unless it is among the entries.
func (m *Map) Find(key Value) int {
	if key != m.lastKey {
		m.search(key)
	}
	return m.lastAt
}

func (m *Map) search(key Value) {
	m.lastKey = key
	if m.index == nil {
		// In a map that serves as a record, the key is usually the very same literal.
		for at := range m.entries {
			if m.entries[at].key == key {
				m.lastAt = at
				return
			}
		}
	}
	key, hash := hashKey(key)
	if m.dense.covers(key) {
		m.lastAt = inDense - int(key.Int())
		return
	}
	m.lastHash = hash
	if m.index == nil {
		for at := range m.entries {
			if e := &m.entries[at]; e.hash == hash && sameKey(e.key, key) {
				m.lastAt = at
				return
			}
		}
		m.lastAt = absent
		return
	}
	mask := uint64(len(m.index) - 1)
	for i := hash & mask; ; i = (i + 1) & mask {
		at := int(m.index[i]) - 1
		if at < 0 || m.entries[at].hash == hash && sameKey(m.entries[at].key, key) {
			m.lastAt = at
			return
		}
	}
}

// add appends an entry for key, which Find has just failed to find.
func (m *Map) add(key, value Value) {
	m.checkNotFull()
	if !key.IsInt() && startsLikeInt(key.Str()) {
		key, _ = hashKey(key)
	}
	if len(m.entries) == cap(m.entries) {
		m.entries = doubled(m.entries)
	}
	m.lastAt = len(m.entries)
	m.entries = append(m.entries, mapEntry{m.lastHash, key, value})
	switch n := len(m.entries); {
	case n*spread(n) <= len(m.index):
		m.link(n - 1)
	case n > maxUnindexed:
		if key.IsInt() {
			m.growDense()
		}
		m.reindex()
	}
}

func (m *Map) checkNotFull() {
	if m.Len() >= MaxArrayLength {
		panic(arrayTooLong())
	}
}

func (m *Map) reindex() {
	m.index = nil
	if n := len(m.entries); n > maxUnindexed {
		size := 1 << bits.Len(uint(n*spread(n)))
		m.index = Make[uint32](size, size)
		for at := range m.entries {
			m.link(at)
		}
	}
}

// spread is the least number of places in the index for each of n entries. While
// it is cheap, a sparse index spares most searches a second probe.
func spread(n int) int {
	if n < 1<<15 {
		return 4
	}
	return 2
}

func (m *Map) link(at int) { m.index[m.probe(m.entries[at].hash, 0)] = uint32(at + 1) }

// probe returns the first place in the index, starting from hash, that holds want.
func (m *Map) probe(hash uint64, want int) uint64 {
	mask := uint64(len(m.index) - 1)
	i := hash & mask
	for int(m.index[i]) != want {
		i = (i + 1) & mask
	}
	return i
}

// Delete removes key and reports whether it was present.
func (m *Map) Delete(key Value) bool {
	at, last := m.Find(key), len(m.entries)-1
	if at < 0 {
		return at != absent && m.deleteDense(int64(inDense-at))
	}
	m.lastAt, m.lastHash = absent, m.entries[at].hash
	if m.index != nil {
		m.unlink(at)
		if at != last {
			m.index[m.probe(m.entries[last].hash, last+1)] = uint32(at + 1)
		}
	}
	m.entries[at] = m.entries[last]
	m.entries[last] = mapEntry{}
	m.entries = m.entries[:last]
	return true
}

// unlink takes an entry out of the index, and moves later members of its run
// back so that none is cut off from the place where its search starts.
func (m *Map) unlink(at int) {
	mask := uint64(len(m.index) - 1)
	gap := m.probe(m.entries[at].hash, at+1)
	for i := (gap + 1) & mask; m.index[i] != 0; i = (i + 1) & mask {
		if start := m.entries[m.index[i]-1].hash; (i-start)&mask >= (i-gap)&mask {
			m.index[gap], gap = m.index[i], i
		}
	}
	m.index[gap] = 0
}

// all yields the keys, as they are stored, and the values.
func (m *Map) all(yield func(key, value Value) bool) {
	for _, e := range m.entries {
		if !yield(e.key, e.value) {
			return
		}
	}
	m.dense.all(yield)
}

// Keys returns a new array of the keys, as Strings ordered by bytes.
func (m *Map) Keys() *Array {
	entries := m.sorted()
	return ArrayOf(len(entries), func(i int) Value { return entries[i].key })
}

// Values returns a new array of the values, in the order of [Map.Keys].
func (m *Map) Values() *Array {
	entries := m.sorted()
	return ArrayOf(len(entries), func(i int) Value { return entries[i].value })
}

// sorted returns a copy of the entries with String keys, ordered by bytes.
func (m *Map) sorted() []mapEntry {
	entries := Make[mapEntry](0, int(m.Len()))
	for key, value := range m.all {
		entries = append(entries, mapEntry{key: String(keyText(key)), value: value})
	}
	slices.SortFunc(entries, func(a, b mapEntry) int { return strings.Compare(a.key.Str(), b.key.Str()) })
	return entries
}

func keyText(key Value) string {
	if key.IsInt() {
		return strconv.FormatInt(key.Int(), 10)
	}
	return key.Str()
}
