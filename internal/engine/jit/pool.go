package jit

import (
	"github.com/hkc/hkc/internal/engine/jit/encode"
	"github.com/hkc/hkc/internal/operation"
	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/lir"
)

// refill allocates objects for generated code.
func (m *Machine) refill(shape lir.Shape, count int64) {
	index := encode.PoolOf(shape, count)
	pool := &m.Pools[index]
	items, n := pool.Items[:], int(count)
	if index == encode.Unpooled {
		items = items[:1]
	}
	switch small := n <= rt.MaxRoom; {
	case small && shape == lir.Values:
		rt.FillSlots(items, n)
	case small && shape == lir.Array:
		rt.FillBoxedArrays(items, n)
	case small && shape == lir.Map:
		m.rt.FillMaps(items, n)
	default:
		// They are taken from the end, and neighbours in time should be neighbours in memory.
		for i := len(items) - 1; i >= 0; i-- {
			items[i] = operation.Allocate(&m.rt.Runtime, shape, n)
		}
	}
	pool.Count = int64(len(items))
}
