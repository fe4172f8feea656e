package rt

import "unsafe"

// An object whose slots only ever hold numbers, Bools and null is cut from a block that it shares
// with a few others. That is one allocation for all, of memory that the collector does not scan.
// The use of unsafe is sound because the reference half of such a value points to no object.
//
// Objects with references get no such block: those of a dead neighbour would keep whole chains alive.

// perBlock is how many objects share a block, and so how many one of them may keep alive.
const perBlock = 8

// A scalarBlock is the unused part of a block for objects of one size.
type scalarBlock struct {
	start pointer
	left  int
}

// NewScalars is [NewSlots] for at most [MaxRoom] values that will never hold a reference.
func (r *Runtime) NewScalars(n int) *Value {
	b := &r.scalars[n]
	if b.left == 0 {
		b.start, b.left = pointer(&make([][2]uint64, perBlock*n)[0]), perBlock
	}
	b.left--
	return (*Value)(unsafe.Add(b.start, uintptr((perBlock-1-b.left)*n)*ValueRefStride))
}
