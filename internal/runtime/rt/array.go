package rt

import "slices"

// Array is an ArrayBox. While its items are all Integers, all Floats or all Bools,
// their payloads are in words, which is half the size and which the collector need
// not scan. The first item of another kind moves them to vals. At most one of the
// two is non-nil.
type Array struct {
	words []int64
	tag   pointer // the p of every item in words
	vals  []Value
}

// NewArray returns an array that holds a copy of items.
func NewArray(items ...Value) *Array {
	a := &Array{}
	a.fill(items)
	return a
}

// ArrayOf returns an array of n items, which it takes from item in order.
func ArrayOf(n int, item func(i int) Value) *Array {
	a := &Array{}
	if n > MaxArrayLength {
		panic(arrayTooLong())
	} else if n == 0 {
		return a
	}
	first := item(0)
	if first.tagged() {
		a.vals = Make[Value](0, n)
	} else {
		a.words, a.tag = Make[int64](0, n), first.p
	}
	a.Push(first)
	for i := 1; i < n; i++ {
		if v := item(i); !a.TryPush(v) {
			a.Push(v)
		}
	}
	return a
}

// fill is apart from NewArray so that Go does not inline its loops into each row of a table.
//
//go:noinline
func (a *Array) fill(items []Value) {
	if len(items) == 0 {
		return
	}
	first := items[0]
	if first.tagged() || slices.ContainsFunc(items, func(v Value) bool { return v.p != first.p }) {
		a.vals = copyOf(items)
		return
	}
	a.words, a.tag = Make[int64](len(items), len(items)), first.p
	for i, item := range items {
		a.words[i] = item.Int()
	}
}

// item returns the value that one of the words stands for.
func (a *Array) item(word int64) Value { return Value{a.tag, uint64(word)} }

// Len returns the number of items.
func (a *Array) Len() int64 { return int64(len(a.words) + len(a.vals)) }

// Get returns item i, or null if i is out of range.
func (a *Array) Get(i int64) Value {
	if uint64(i) < uint64(len(a.words)) {
		return Value{a.tag, uint64(a.words[i])}
	}
	if uint64(i) < uint64(len(a.vals)) {
		return a.vals[i]
	}
	return Value{}
}

// GetLike is [Array.Get], for a caller who knows that the item, if it is a number
// or a Bool, is of the same kind as like.
func (a *Array) GetLike(i int64, like Value) Value {
	if uint64(i) < uint64(len(a.words)) {
		return Value{like.p, uint64(a.words[i])}
	}
	return a.GetBoxed(i)
}

// GetBoxed is [Array.Get], for a caller who knows that the item is no number or Bool.
func (a *Array) GetBoxed(i int64) Value {
	if uint64(i) < uint64(len(a.vals)) {
		return a.vals[i]
	}
	return Value{}
}

// TrySet is the inlinable part of [Array.Set]. It reports whether it stored v.
func (a *Array) TrySet(i int64, v Value) bool {
	if uint64(i) < uint64(len(a.words)) && v.p == a.tag {
		a.words[i] = v.Int()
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
	case uint64(i) < uint64(len(a.words)):
		a.widen()
		a.vals[i] = v
	default:
		panic(Errorf("[oob/array/set] index %d is out of range for an array of length %d", i, a.Len()))
	}
}

// TryPush is the inlinable part of [Array.Push]. It reports whether it stored v.
func (a *Array) TryPush(v Value) bool {
	if n := len(a.words); n < cap(a.words) && v.p == a.tag {
		a.words = a.words[:n+1]
		a.words[n] = v.Int()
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
		case v.p == a.tag && a.words != nil:
			a.words = grownWords(a.words)
		case len(a.words) == 0 && !v.tagged():
			a.words, a.tag = grownWords(nil), v.p
		default:
			a.widen()
		}
	}
}

// doubled returns a copy of items with twice the capacity. Go's append grows a long
// slice by a quarter, which copies each item four times over.
func doubled[T any](items []T) []T {
	if len(items) >= MaxArrayLength {
		panic(arrayTooLong())
	}
	capacity := min(max(2*len(items), 4), MaxArrayLength)
	CheckAlloc(capacity * sizeOf[T]())
	grown := make([]T, capacity) // directly before the copy, so that Go does not clear what that fills
	copy(grown, items)
	return grown[:len(items)]
}

// grownWords grows a short slice fourfold: its items are half the usual size, and
// the allocations would cost more than the pushes.
func grownWords(words []int64) []int64 {
	if n := len(words); n < 1024 {
		grown := make([]int64, max(4*n, 4))
		copy(grown, words)
		return grown[:n]
	}
	return doubled(words)
}

// widen moves the items from words to vals.
func (a *Array) widen() {
	a.vals = Make[Value](len(a.words), max(cap(a.words), 4))
	for i, n := range a.words {
		a.vals[i] = a.item(n)
	}
	a.words = nil
}

// Pop removes and returns the last item, or returns null if there is none.
func (a *Array) Pop() Value {
	if n := len(a.words) - 1; n >= 0 {
		last := a.words[n]
		a.words = a.words[:n]
		return a.item(last)
	}
	var last Value
	if n := len(a.vals) - 1; n >= 0 {
		last, a.vals[n] = a.vals[n], Value{}
		a.vals = a.vals[:n]
	}
	return last
}

// Remove removes and returns item i, or returns null if i is out of range.
func (a *Array) Remove(i int64) Value {
	item := a.Get(i)
	switch {
	case uint64(i) < uint64(len(a.words)):
		a.words = without(a.words, int(i))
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

// Insert inserts v before item i. It fails unless i is from 0 to the length.
func (a *Array) Insert(i int64, v Value) {
	if i < 0 || i > a.Len() {
		panic(Errorf("[oob/array/insert] index %d is out of range for an array of length %d", i, a.Len()))
	}
	a.Push(v)
	if a.vals != nil {
		copy(a.vals[i+1:], a.vals[i:])
	} else {
		copy(a.words[i+1:], a.words[i:])
	}
	a.Set(i, v)
}

// IndexOf returns the position of the first item that is == v, or -1.
func (a *Array) IndexOf(v Value) int64 {
	for i := range a.Len() {
		if Equal(a.Get(i), v) {
			return i
		}
	}
	return -1
}

// Slice returns a new array of the items from from up to to. The bounds are
// clamped, and a negative to means the end.
func (a *Array) Slice(from, to int64) *Array {
	if to < 0 || to > a.Len() {
		to = a.Len()
	}
	switch from = max(from, 0); {
	case from >= to:
		return &Array{}
	case a.vals != nil:
		return NewArray(a.vals[from:to]...)
	}
	return &Array{words: copyOf(a.words[from:to]), tag: a.tag}
}

// Reverse reverses the items in place.
func (a *Array) Reverse() {
	slices.Reverse(a.words)
	slices.Reverse(a.vals)
}
