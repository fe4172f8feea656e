package rt

import (
	"cmp"
	"math"
	"slices"
	"strings"
)

// Sort sorts the items stably: numbers by exact value, then Strings by bytes, then
// arrays item by item. It fails, and changes nothing, if it meets any other item.
func (r *Runtime) Sort(a *Array) {
	words, sorted := a.words(), a.vals()
	switch {
	case len(words) > 0 && a.item(0).IsInt():
		slices.Sort(words)
		return
	case len(sorted) > 0 && !slices.ContainsFunc(sorted, func(v Value) bool { return !v.IsString() }):
		// No program can tell equal Strings apart, so the faster sort will do.
		unsorted := copyOf(sorted)
		for i, item := range textOrder(unsorted) {
			sorted[i] = unsorted[item.at]
		}
		return
	}
	for i := range a.Len() {
		r.sortRank(a.Get(i))
	}
	slices.SortStableFunc(words, func(x, y int64) int { return cmp.Compare(a.item(x).Float(), a.item(y).Float()) })
	if slices.ContainsFunc(sorted, Value.IsArray) { // comparing them may yet fail
		sorted = copyOf(sorted)
	}
	slices.SortStableFunc(sorted, func(x, y Value) int { return r.order(x, y, 0) })
	copy(a.vals(), sorted)
}

// The ranks of the items that can be sorted, in their order.
const (
	numberRank = iota
	stringRank
	arrayRank
)

func (r *Runtime) sortRank(v Value) int {
	switch {
	case v.IsFloat() && math.IsNaN(v.Float()):
		panic(NewError("ArrayBox.sort cannot order NaN"))
	case v.IsNumber():
		return numberRank
	case v.IsString():
		return stringRank
	case v.IsArray():
		return arrayRank
	}
	panic(Errorf("Type error: ArrayBox.sort cannot order %s; it orders numbers, Strings and arrays. For others use sort(fn) or sortBy(fn)", r.TypeName(v)))
}

// order compares two items that lie so deep inside the array being sorted.
func (r *Runtime) order(a, b Value, depth int) int {
	switch rankA, rankB := r.sortRank(a), r.sortRank(b); {
	case rankA != rankB:
		return rankA - rankB
	case rankA == numberRank:
		return compareNumbers(a, b)
	case rankA == stringRank:
		return strings.Compare(a.Str(), b.Str())
	case a == b:
		return 0
	case depth == MaxSortDepth:
		panic(Errorf("ArrayBox.sort cannot order arrays that contain themselves, or that nest over %d deep", MaxSortDepth))
	}
	x, y := a.Array(), b.Array()
	for i := range min(x.Len(), y.Len()) {
		if order := r.order(x.Get(i), y.Get(i), depth+1); order != 0 {
			return order
		}
	}
	return cmp.Compare(x.Len(), y.Len())
}
