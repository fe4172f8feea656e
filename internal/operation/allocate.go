package operation

import (
	"unsafe"

	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/lir"
)

// Allocate performs an alloc of lir. The object has the Go type that the runtime would have
// given it, which is why the use of unsafe is sound.
func Allocate(r *rt.Runtime, shape lir.Shape, count int) unsafe.Pointer {
	switch shape {
	case lir.Values:
		return unsafe.Pointer(rt.NewSlots(count))
	case lir.Scalars:
		return unsafe.Pointer(r.NewScalars(count))
	case lir.Array:
		return unsafe.Pointer(rt.NewBoxedArray(count))
	case lir.UnboxedArray:
		return unsafe.Pointer(rt.NewUnboxedArray(count))
	default:
		return unsafe.Pointer(r.NewMap(count))
	}
}
