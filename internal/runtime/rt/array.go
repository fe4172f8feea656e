package rt

import "slices"

// Array is an ArrayBox. While its items are all Integers, all Floats or all Bools, it may
// keep only their payloads, as words, which is half the size and which the collector need
// not scan. The first item of another kind turns them into whole values. The count and the
// capacity of the form that it doesn't use are zero.
type Array struct {
	items pointer // the first word or value
	tag   pointer // the p of every word

	wordCount, wordCap uint32
	valCount, valCap   uint32
}

// NewArray returns an array that holds a copy of items.
func NewArray(items ...Value) *Array {
	if len(items) == 0 || !allLike(items, items[0]) {
		a := NewBoxedArray(len(items))
		a.valCount = uint32(len(items))
		copy(a.vals(), items)
		return a
	}
	a := NewUnboxedArray(len(items))
	a.tag, a.wordCount = items[0].p, uint32(len(items))
	for i, item := range items {
		*a.word(int64(i)) = item.Int()
	}
	return a
}

// allLike reports whether v is a number or a Bool, and all the items are of its kind.
func allLike(items []Value, v Value) bool {
	return !v.tagged() && !slices.ContainsFunc(items, func(item Value) bool { return item.p != v.p })
}

// ArrayOf returns an array of n items, which it takes from item in order.
func ArrayOf(n int, item func(i int) Value) (a *Array) {
	if n > MaxArrayLength {
		panic(arrayTooLong())
	} else if n == 0 {
		return &Array{}
	}
	first := item(0)
	if first.tagged() {
		a = NewBoxedArray(n)
	} else {
		a = NewUnboxedArray(n)
	}
	a.Push(first)
	for i := 1; i < n; i++ {
		if v := item(i); !a.TryPush(v) {
			a.Push(v)
		}
	}
	return a
}

// item returns the value that one of the words stands for.
func (a *Array) item(word int64) Value { return Value{a.tag, uint64(word)} }

// Len returns the number of items.
func (a *Array) Len() int64 { return int64(a.wordCount + a.valCount) }

// Get returns item i, or null if i is out of range.
func (a *Array) Get(i int64) Value {
	if uint64(i) < uint64(a.wordCount) {
		return Value{a.tag, uint64(*a.word(i))}
	}
	if uint64(i) < uint64(a.valCount) {
		return *a.val(i)
	}
	return Value{}
}

// TrySet is the inlinable part of [Array.Set]. It reports whether it stored v.
func (a *Array) TrySet(i int64, v Value) bool {
	if uint64(i) < uint64(a.wordCount) && v.p == a.tag {
		*a.word(i) = int64(v.n)
		return true
	}
	if uint64(i) < uint64(a.valCount) {
		*a.val(i) = v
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
	case uint64(i) < uint64(a.wordCount):
		a.widen()
		*a.val(i) = v
	default:
		panic(Errorf("[oob/array/set] index %d is out of range for an array of length %d", i, a.Len()))
	}
}

// TryPush is the inlinable part of [Array.Push]. It reports whether it stored v.
func (a *Array) TryPush(v Value) bool {
	if a.wordCount < a.wordCap && v.p == a.tag {
		*a.word(int64(a.wordCount)) = int64(v.n)
		a.wordCount++
		return true
	}
	if a.valCount < a.valCap {
		*a.val(int64(a.valCount)) = v
		a.valCount++
		return true
	}
	return false
}

// Push appends v.
func (a *Array) Push(v Value) {
	for !a.TryPush(v) {
		switch {
		case a.valCap != 0:
			a.growVals(v)
		case a.wordCount == 0 && !v.tagged() && v.p != a.tag:
			a.tag = v.p
		case v.p == a.tag && !v.tagged():
			a.setWords(grownWords(a.words()), a.tag)
		default:
			a.widen()
		}
	}
}

// growVals makes room for one more item. An array that was given room for whole values
// before its items were known turns them into words now, if it can.
func (a *Array) growVals(next Value) {
	old := a.vals()
	if len(old) <= MaxRoom && allLike(old, next) {
		words := make([]int64, len(old), 4*len(old))
		for i, v := range old {
			words[i] = v.Int()
		}
		a.setWords(words, next.p)
		return
	}
	if len(old) < MaxRoom && len(old) > 0 { // another allocation would cost more than the spare items
		a.setVals(append(make([]Value, 0, len(old)+MaxRoom), old...))
	} else {
		a.setVals(doubled(old))
	}
	vacate(old)
}

// doubled returns a copy of items with twice the capacity. Go's append grows a long
// slice by a quarter, which copies each item four times over.
func doubled[T any](items []T) []T {
	if len(items) >= MaxArrayLength {
		panic(arrayTooLong())
	}
	return withCapacity(items, min(max(2*len(items), 4), MaxArrayLength))
}

// withCapacity returns a copy of items that has room for so many.
func withCapacity[T any](items []T, capacity int) []T {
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

// widen turns the words into whole values.
func (a *Array) widen() {
	vals := Make[Value](int(a.wordCount), max(int(a.wordCap), 4))
	for i := range vals {
		vals[i] = a.item(*a.word(int64(i)))
	}
	a.setVals(vals)
}

// Pop removes and returns the last item, or returns null if there is none.
func (a *Array) Pop() (last Value) {
	if a.wordCount > 0 {
		a.wordCount--
		return Value{a.tag, uint64(*a.word(int64(a.wordCount)))}
	}
	if a.valCount > 0 {
		a.valCount--
		item := a.val(int64(a.valCount))
		last, *item = *item, Value{}
	}
	return last
}

// Clear removes every item.
func (a *Array) Clear() {
	vacate(a.vals())
	*a = Array{}
}

// Remove removes and returns item i, or returns null if i is out of range.
func (a *Array) Remove(i int64) Value {
	item := a.Get(i)
	switch {
	case uint64(i) < uint64(a.wordCount):
		a.setWords(without(a.words(), int(i)), a.tag)
	case uint64(i) < uint64(a.valCount):
		a.setVals(without(a.vals(), int(i)))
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
	if vals := a.vals(); len(vals) > 0 {
		copy(vals[i+1:], vals[i:])
	} else {
		copy(a.words()[i+1:], a.words()[i:])
	}
	a.Set(i, v)
}

// IndexOf returns the position of the first item that is == v, or -1.
func (a *Array) IndexOf(v Value) int64 {
	if v.IsInt() && a.tag == v.p {
		return int64(slices.Index(a.words(), v.Int()))
	}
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
	case a.valCount > 0:
		return NewArray(a.vals()[from:to]...)
	}
	part := NewUnboxedArray(int(to - from))
	part.tag, part.wordCount = a.tag, uint32(to-from)
	copy(part.words(), a.words()[from:])
	return part
}

// Reverse reverses the items in place.
func (a *Array) Reverse() {
	slices.Reverse(a.words())
	slices.Reverse(a.vals())
}
