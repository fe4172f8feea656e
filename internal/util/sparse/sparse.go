// Package sparse has a table that costs little to make when few of its items are used.
package sparse

const pageSize = 128

// A Table is an array whose pages are allocated when they are first written.
type Table[T any] []*[pageSize]T

// New returns a table of n zero items.
func New[T any](n int) Table[T] { return make(Table[T], (n+pageSize-1)/pageSize) }

// Grow makes room for at least n items.
func (t *Table[T]) Grow(n int) {
	for len(*t)*pageSize < n {
		*t = append(*t, nil)
	}
}

// Get returns an item, and allocates nothing.
func (t Table[T]) Get(i int) (item T) {
	if page := t[uint(i)/pageSize]; page != nil {
		item = page[uint(i)%pageSize]
	}
	return item
}

// At returns the address of an item.
func (t Table[T]) At(i int) *T {
	page := &t[uint(i)/pageSize]
	if *page == nil {
		*page = new([pageSize]T)
	}
	return &(*page)[uint(i)%pageSize]
}
