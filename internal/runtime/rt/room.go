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

// A roomSize makes the objects that have so many values. The methods that fill a slice make
// many at the price of one indirect call. They fill it from the end, where generated code
// starts taking, since neighbours in time should be neighbours in memory.
type roomSize interface {
	array() *Array
	mapWith(keys *keyTable) *Map

	fillSlots(objects []pointer)
	fillArrays(objects []pointer)
	fillMaps(objects []pointer, keys *keyTable)
}

// roomOf is the roomSize for R, an array of values.
type roomOf[R any] struct{}

var roomSizes = [MaxRoom + 1]roomSize{
	roomOf[[1]Value]{}, // Go would round a bare header up to as much
	roomOf[[1]Value]{}, roomOf[[2]Value]{}, roomOf[[3]Value]{}, roomOf[[4]Value]{},
	roomOf[[5]Value]{}, roomOf[[6]Value]{}, roomOf[[7]Value]{}, roomOf[[8]Value]{},
}

type withRoom[H, R any] struct {
	header H
	room   R
}

func (roomOf[R]) array() *Array {
	both := new(withRoom[Array, R])
	both.header.items, both.header.valCap = pointer(&both.room), uint32(unsafe.Sizeof(both.room)/ValueRefStride)
	return &both.header
}

func (roomOf[R]) mapWith(keys *keyTable) *Map {
	both := new(withRoom[Map, R])
	both.header = Map{keys, pointer(&both.room), uint32(unsafe.Sizeof(both.room) / ValueRefStride)}
	return &both.header
}

func (roomOf[R]) fillSlots(objects []pointer) {
	for i := len(objects) - 1; i >= 0; i-- {
		objects[i] = pointer(new(R))
	}
}

func (size roomOf[R]) fillArrays(objects []pointer) {
	for i := len(objects) - 1; i >= 0; i-- {
		objects[i] = pointer(size.array())
	}
}

func (size roomOf[R]) fillMaps(objects []pointer, keys *keyTable) {
	for i := len(objects) - 1; i >= 0; i-- {
		objects[i] = pointer(size.mapWith(keys))
	}
}

// FillSlots fills a slice with results of [NewSlots], for an n of at most [MaxRoom].
func FillSlots(objects []unsafe.Pointer, n int) { roomSizes[n].fillSlots(objects) }

// FillBoxedArrays is like [FillSlots], for [NewBoxedArray].
func FillBoxedArrays(objects []unsafe.Pointer, n int) { roomSizes[n].fillArrays(objects) }

// FillMaps is like [FillSlots], for [Runtime.NewMap].
func (r *Runtime) FillMaps(objects []unsafe.Pointer, n int) {
	roomSizes[n].fillMaps(objects, r.noKeysYet())
}

// NewBoxedArray returns an empty array with room for at least n items of any kind.
func NewBoxedArray(n int) *Array {
	if n <= MaxRoom {
		return roomSizes[n].array()
	}
	return &Array{items: pointer(&Make[Value](n, n)[0]), valCap: uint32(n)}
}

// NewUnboxedArray returns an empty array with room for at least n Integers. While it is
// empty, its tag may change to that of Floats or Bools.
func NewUnboxedArray(n int) (a *Array) {
	var room pointer
	switch {
	case n <= 4:
		both := new(withRoom[Array, [4]int64])
		a, room, n = &both.header, pointer(&both.room), len(both.room)
	case n <= MaxRoom:
		both := new(withRoom[Array, [MaxRoom]int64])
		a, room, n = &both.header, pointer(&both.room), len(both.room)
	default:
		a, room = new(Array), pointer(&Make[int64](n, n)[0])
	}
	a.items, a.tag, a.wordCap = room, Int(0).p, uint32(n)
	return a
}

// NewMap returns an empty map with room for at least n entries. Maps of one Runtime that
// get the same keys in the same order share them.
func (r *Runtime) NewMap(n int) *Map {
	if n <= MaxRoom {
		return roomSizes[n].mapWith(r.noKeysYet())
	}
	return &Map{r.noKeysYet(), pointer(&Make[Value](n, n)[0]), uint32(n)}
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
