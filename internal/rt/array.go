package rt

import "unsafe"

// Array is an ArrayBox. While every item is an Integer the items are in ints,
// which is half the size and which the collector need not scan. The first item
// of another kind moves them to vals. At most one of the two is non-nil.
type Array struct {
	ints []int64
	vals []Value
}

// NewArray returns an array that holds a copy of items.
func NewArray(items ...Value) *Array {
	if len(items) == 0 {
		return &Array{}
	}
	for _, item := range items {
		if !item.IsInt() {
			return &Array{vals: append(make([]Value, 0, len(items)), items...)}
		}
	}
	ints := make([]int64, len(items))
	for i, item := range items {
		ints[i] = item.Int()
	}
	return &Array{ints: ints}
}

// Len returns the number of items.
func (a *Array) Len() int64 { return int64(len(a.ints) + len(a.vals)) }

// Get returns item i, or null if i is out of range.
func (a *Array) Get(i int64) Value {
	if uint64(i) < uint64(len(a.ints)) {
		return Int(a.ints[i])
	}
	if uint64(i) < uint64(len(a.vals)) {
		return a.vals[i]
	}
	return Value{}
}

// GetNonInt is [Array.Get], for a caller who knows that the item is no Integer.
func (a *Array) GetNonInt(i int64) Value {
	if uint64(i) < uint64(len(a.vals)) {
		return a.vals[i]
	}
	return Value{}
}

// TrySet is the inlinable part of [Array.Set]. It reports whether it stored v.
func (a *Array) TrySet(i int64, v Value) bool {
	if uint64(i) < uint64(len(a.ints)) && v.IsInt() {
		a.ints[i] = v.Int()
		return true
	}
	if uint64(i) < uint64(len(a.vals)) {
		a.vals[i] = v
		return true
	}
	return false
}

// Set replaces item i, or appends if i is the length. Any other index fails.
func (a *Array) Set(i int64, v Value) {
	switch {
	case a.TrySet(i, v):
	case i == a.Len():
		a.Push(v)
	case uint64(i) < uint64(len(a.ints)):
		a.widen()
		a.vals[i] = v
	default:
		panic(Errorf("[oob/array/set] index %d is out of range for an array of length %d", i, a.Len()))
	}
}

// TryPush is the inlinable part of [Array.Push]. It reports whether it stored v.
func (a *Array) TryPush(v Value) bool {
	if n := len(a.ints); n < cap(a.ints) && v.IsInt() {
		a.ints = a.ints[:n+1]
		a.ints[n] = v.Int()
		return true
	}
	if n := len(a.vals); n < cap(a.vals) {
		a.vals = a.vals[:n+1]
		a.vals[n] = v
		return true
	}
	return false
}

// Push appends v.
func (a *Array) Push(v Value) {
	for !a.TryPush(v) {
		switch {
		case a.vals != nil:
			a.vals = doubled(a.vals)
		case v.IsInt():
			a.ints = grownInts(a.ints)
		default:
			a.widen()
		}
	}
}

// doubledRoom returns the capacity to follow n. Go's append grows a long slice by
// a quarter, which copies each item four times over.
func doubledRoom(n int) int {
	if n >= MaxArrayLength {
		panic(arrayTooLong())
	}
	return min(max(2*n, 4), MaxArrayLength)
}

func doubled[T any](items []T) []T {
	room := doubledRoom(len(items))
	NeedRoom(room * int(unsafe.Sizeof(items[0])))
	grown := make([]T, room)
	copy(grown, items)
	return grown[:len(items)]
}

// grownInts grows a short slice fourfold: its items are half the usual size, and
// the allocations would cost more than the pushes.
func grownInts(ints []int64) []int64 {
	if n := len(ints); n < 1024 {
		grown := make([]int64, max(4*n, 4))
		copy(grown, ints)
		return grown[:n]
	}
	return append(uninitialisedInts(doubledRoom(len(ints))), ints...)
}

// widen moves the items from ints to vals.
func (a *Array) widen() {
	NeedRoom(cap(a.ints) * int(unsafe.Sizeof(Value{})))
	a.vals = make([]Value, len(a.ints), max(cap(a.ints), 4))
	for i, n := range a.ints {
		a.vals[i] = Int(n)
	}
	a.ints = nil
}

// Pop removes and returns the last item, or returns null if there is none.
func (a *Array) Pop() Value {
	if n := len(a.ints) - 1; n >= 0 {
		last := a.ints[n]
		a.ints = a.ints[:n]
		return Int(last)
	}
	var last Value
	if n := len(a.vals) - 1; n >= 0 {
		last, a.vals[n] = a.vals[n], Value{}
		a.vals = a.vals[:n]
	}
	return last
}

func (a *Array) remove(i int64) Value {
	item := a.Get(i)
	switch {
	case uint64(i) < uint64(len(a.ints)):
		a.ints = without(a.ints, int(i))
	case uint64(i) < uint64(len(a.vals)):
		a.vals = without(a.vals, int(i))
	}
	return item
}

// without closes the gap from the nearer end, so an array makes a cheap queue.
func without[T any](items []T, i int) []T {
	var zero T
	last := len(items) - 1
	if i < last/2 {
		copy(items[1:], items[:i])
		items[0] = zero
		return items[1:]
	}
	copy(items[i:], items[i+1:])
	items[last] = zero
	return items[:last]
}

func (a *Array) insert(i int64, v Value) {
	if i < 0 || i > a.Len() {
		panic(Errorf("[oob/array/insert] index %d is out of range for an array of length %d", i, a.Len()))
	}
	a.Push(v)
	if a.vals != nil {
		copy(a.vals[i+1:], a.vals[i:])
	} else {
		copy(a.ints[i+1:], a.ints[i:])
	}
	a.Set(i, v)
}

func (a *Array) indexOf(v Value) int64 {
	for i := range a.Len() {
		if Equal(a.Get(i), v) {
			return i
		}
	}
	return -1
}
