package rt

import "unsafe"

// An array or a map starts with its first items in the same allocation, in room that
// follows the header. One allocation costs about as much as 100 more bytes of another.
//
// The headers keep a pointer and 32-bit counts, not slices, which halves their size. The
// use of unsafe is sound because only this file sets a pointer and its capacity, both
// from one slice or one room, and no count exceeds its capacity.

// MaxRoom is the most items or entries that fit in the allocation of a header.
const MaxRoom = 8

// withRoom allocates a header, and an array R of items after it.
func withRoom[H, R any]() (*H, pointer) {
	both := new(struct {
		header H
		room   R
	})
	return &both.header, pointer(&both.room)
}

// withValues allocates a header and room for at least n values, of which it returns the number.
func withValues[H any](n int) (header *H, room pointer, capacity uint32) {
	switch {
	case n == 0:
		return new(H), nil, 0
	case n <= 2:
		header, room = withRoom[H, [2]Value]()
		return header, room, 2
	case n <= 4:
		header, room = withRoom[H, [4]Value]()
		return header, room, 4
	case n <= 6:
		header, room = withRoom[H, [6]Value]()
		return header, room, 6
	case n <= MaxRoom:
		header, room = withRoom[H, [MaxRoom]Value]()
		return header, room, MaxRoom
	}
	return new(H), pointer(&Make[Value](n, n)[0]), uint32(n)
}

// NewBoxedArray returns an empty array with room for at least n items of any kind.
func NewBoxedArray(n int) *Array {
	a, room, capacity := withValues[Array](n)
	a.items, a.valCap = room, capacity
	return a
}

// NewUnboxedArray returns an empty array with room for at least n Integers. While it is
// empty, its tag may change to that of Floats or Bools.
func NewUnboxedArray(n int) (a *Array) {
	var room pointer
	switch {
	case n <= 4:
		a, room = withRoom[Array, [4]int64]()
		n = 4
	case n <= MaxRoom:
		a, room = withRoom[Array, [MaxRoom]int64]()
		n = MaxRoom
	default:
		a, room = new(Array), pointer(&Make[int64](n, n)[0])
	}
	a.items, a.tag, a.wordCap = room, Int(0).p, uint32(n)
	return a
}

// NewMap returns an empty map with room for at least n entries. Maps of one Runtime that
// get the same keys in the same order share them.
func (r *Runtime) NewMap(n int) *Map {
	if r.layouts == nil {
		r.layouts = newLayouts()
	}
	m, room, capacity := withValues[Map](n)
	m.keys, m.items, m.capacity = &r.layouts.root, room, capacity
	return m
}

// word and val return an item that is within the capacity of its form.

func (a *Array) word(i int64) *int64 { return (*int64)(unsafe.Add(a.items, i*8)) }

func (a *Array) val(i int64) *Value {
	return (*Value)(unsafe.Add(a.items, uintptr(i)*unsafe.Sizeof(Value{})))
}

func (a *Array) words() []int64 { return unsafe.Slice((*int64)(a.items), a.wordCap)[:a.wordCount] }

func (a *Array) vals() []Value { return unsafe.Slice((*Value)(a.items), a.valCap)[:a.valCount] }

func (a *Array) setWords(words []int64, tag pointer) {
	*a = Array{items: pointer(unsafe.SliceData(words)), tag: tag, wordCount: uint32(len(words)), wordCap: uint32(cap(words))}
}

func (a *Array) setVals(vals []Value) {
	*a = Array{items: pointer(unsafe.SliceData(vals)), valCount: uint32(len(vals)), valCap: uint32(cap(vals))}
}

// value returns the value at a position that is within the capacity.
func (m *Map) value(at uint32) *Value {
	return (*Value)(unsafe.Add(m.items, uintptr(at)*unsafe.Sizeof(Value{})))
}

// values returns the value of each stored key.
func (m *Map) values() []Value {
	return unsafe.Slice((*Value)(m.items), m.capacity)[:len(m.keys.stored)]
}

func (m *Map) setValues(values []Value) {
	m.items, m.capacity = pointer(unsafe.SliceData(values)), uint32(cap(values))
}

// vacate clears values that have moved, if they may lie in a header's room. That lives as
// long as the header, and would keep them alive.
func vacate(values []Value) {
	if len(values) <= MaxRoom {
		clear(values)
	}
}
