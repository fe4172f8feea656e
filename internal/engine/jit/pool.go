package jit

import (
	"unsafe"

	"github.com/hkc/hkc/internal/engine/jit/encode"
	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/lir"
)

// refill allocates objects for generated code. Each is an object of its own for Go, of the
// type that the runtime would have given it, which is why the use of unsafe is sound.
func (m *Machine) refill(shape lir.Shape, count int64) {
	index := encode.PoolOf(shape, count)
	pool := &m.Pools[index]
	items := pool.Items[:]
	if index == encode.Unpooled {
		items = items[:1]
	}
	// They are taken from the end, and neighbours in time should be neighbours in memory.
	for i := len(items) - 1; i >= 0; i-- {
		switch shape {
		case lir.Values:
			items[i] = unsafe.Pointer(rt.NewSlots(int(count)))
		case lir.Array:
			items[i] = unsafe.Pointer(rt.NewBoxedArray(int(count)))
		case lir.UnboxedArray:
			items[i] = unsafe.Pointer(rt.NewUnboxedArray(int(count)))
		default:
			items[i] = unsafe.Pointer(m.rt.NewMap(int(count)))
		}
	}
	pool.Count = int64(len(items))
}
