package library

import (
	"math"

	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/builtin"
)

// callbackFunctions are the methods of arrays that call a function. The pass
// expand-array-methods gives compiled code its own copy of each at the call, so these serve
// the evaluator, and are what that copy must agree with, call for call.
var callbackFunctions = table{
	builtin.ArrayMap: func(r *Runtime, a []rt.Value) rt.Value { return r.mapped(a[0].Array(), a[1]).Value() },
	builtin.ArrayFilter: func(r *Runtime, a []rt.Value) rt.Value {
		kept := rt.NewArray()
		for item := range each(a[0].Array()) {
			if r.Truthy(r.Apply(a[1], item)) {
				kept.Push(item)
			}
		}
		return kept.Value()
	},
	builtin.ArrayReduce: func(r *Runtime, a []rt.Value) rt.Value {
		total := a[2]
		for item := range each(a[0].Array()) {
			total = r.Apply(a[1], total, item)
		}
		return total
	},
	builtin.ArrayFind: func(r *Runtime, a []rt.Value) rt.Value {
		item, _ := r.first(a[0].Array(), a[1], true)
		return item
	},
	builtin.ArrayAny: func(r *Runtime, a []rt.Value) rt.Value {
		_, found := r.first(a[0].Array(), a[1], true)
		return rt.Bool(found)
	},
	builtin.ArrayAll: func(r *Runtime, a []rt.Value) rt.Value {
		_, found := r.first(a[0].Array(), a[1], false)
		return rt.Bool(!found)
	},
	builtin.ArraySortWith: procedure(func(r *Runtime, a []rt.Value) {
		array, f := a[0].Array(), a[1]
		items := rt.Make[rt.Value](0, int(array.Len()))
		for item := range each(array) {
			items = append(items, item)
		}
		for i, item := range mergeSort(items, func(x, y rt.Value) bool { return r.isPositive(r.Apply(f, x, y)) }) {
			array.Set(int64(i), item)
		}
	}),
	builtin.ArraySortBy: procedure(func(r *Runtime, a []rt.Value) {
		array := a[0].Array()
		items := array.Slice(0, -1)
		order := r.SortedOrder(r.mapped(items, a[1]))
		for i := range order.Len() {
			array.Set(i, items.Get(order.Get(i).Int()))
		}
	}),
	builtin.ArrayOrder: func(r *Runtime, a []rt.Value) rt.Value { return r.SortedOrder(a[0].Array()).Value() },
}

// each yields the items of an array by index, against its current length.
func each(array *rt.Array) func(yield func(rt.Value) bool) {
	return func(yield func(rt.Value) bool) {
		for i := int64(0); i < array.Len() && yield(array.Get(i)); i++ {
		}
	}
}

func (r *Runtime) mapped(array *rt.Array, f rt.Value) *rt.Array {
	return rt.ArrayOf(int(array.Len()), func(i int) rt.Value {
		if int64(i) >= array.Len() {
			panic(rt.NewError("the function of ArrayBox.map made the array shorter"))
		}
		return r.Apply(f, array.Get(int64(i)))
	})
}

// first returns the first item for which the truth of f is as wanted.
func (r *Runtime) first(array *rt.Array, f rt.Value, wanted bool) (rt.Value, bool) {
	for item := range each(array) {
		if r.Truthy(r.Apply(f, item)) == wanted {
			return item, true
		}
	}
	return rt.Null(), false
}

// isPositive tests the result of the function that sort compares with.
func (r *Runtime) isPositive(order rt.Value) bool {
	if !order.IsNumber() {
		panic(rt.NewError("Type error: the function of ArrayBox.sort must give a number below, at or above 0, got " + r.TypeName(order)))
	} else if math.IsNaN(order.Number()) {
		panic(rt.NewError("the function of ArrayBox.sort gave NaN"))
	}
	return order.Number() > 0
}

// mergeSort is a natural merge sort. It cuts the items into runs that are in order or
// strictly against it, turns the latter round, and merges neighbours until one is left.
func mergeSort(items []rt.Value, exceeds func(x, y rt.Value) bool) []rt.Value {
	var ends []int
	for start, end := 0, 0; start < len(items); start = end {
		falls := false
		for end = start + 1; end < len(items); end++ {
			if drops := exceeds(items[end-1], items[end]); end == start+1 {
				falls = drops
			} else if drops != falls {
				break
			}
		}
		for i, j := start, end-1; falls && i < j; i, j = i+1, j-1 {
			items[i], items[j] = items[j], items[i]
		}
		ends = append(ends, end)
	}
	for merged := rt.Make[rt.Value](len(items), len(items)); len(ends) > 1; ends = ends[:(len(ends)+1)/2] {
		for run, k := 0, 0; run < len(ends); run += 2 {
			middle, end := ends[run], ends[min(run+1, len(ends)-1)]
			for i, j := k, middle; k < end; k++ {
				if j < end && (i == middle || exceeds(items[i], items[j])) {
					merged[k], j = items[j], j+1
				} else {
					merged[k], i = items[i], i+1
				}
			}
			ends[run/2] = end
		}
		items, merged = merged, items
	}
	return items
}
