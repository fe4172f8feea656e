package rt

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hkc/hkc/irdefs/builtin"
)

// SortedOrder returns the positions of the keys, in the order into which [Runtime.Sort]
// would put them.
func (r *Runtime) SortedOrder(keys *Array) *Array {
	var kinds builtin.Kinds
	for i := range keys.Len() {
		r.sortRank(keys.Get(i))
		kinds |= keys.Get(i).Kind().Set()
	}
	switch kinds {
	case KindInt.Set():
		return orderBy(keys, Value.Int, cmp.Compare[int64])
	case KindFloat.Set():
		return orderBy(keys, Value.Float, cmp.Compare[float64])
	case KindString.Set():
		return orderBy(keys, Value.Str, strings.Compare)
	}
	return orderBy(keys, func(v Value) Value { return v }, func(a, b Value) int { return r.order(a, b, 0) })
}

// orderBy sorts each key with its position, which breaks ties and so makes the order stable.
func orderBy[K any](keys *Array, unbox func(Value) K, compare func(a, b K) int) *Array {
	type placed struct {
		key K
		at  int64
	}
	all := Make[placed](0, int(keys.Len()))
	for i := range keys.Len() {
		all = append(all, placed{unbox(keys.Get(i)), i})
	}
	slices.SortFunc(all, func(a, b placed) int {
		if order := compare(a.key, b.key); order != 0 {
			return order
		}
		return int(a.at - b.at)
	})
	return ArrayOf(len(all), func(i int) Value { return Int(all[i].at) })
}
