package library

import (
	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/builtin"
)

// collectionFunctions fill, copy and join arrays and maps, and read a map with a fallback.
var collectionFunctions = table{
	builtin.NewArrayFilled: func(_ *Runtime, a []rt.Value) rt.Value {
		n, item := a[0].Int(), a[1]
		if n < 0 {
			panic(rt.Errorf("new ArrayBox: the length is %d, and cannot be negative", n))
		}
		return rt.ArrayOf(int(min(n, rt.MaxArrayLength+1)), func(int) rt.Value { return item }).Value()
	},
	builtin.ArrayCopy: func(_ *Runtime, a []rt.Value) rt.Value { return a[0].Array().Slice(0, -1).Value() },
	builtin.ArrayConcat: func(_ *Runtime, a []rt.Value) rt.Value {
		first, second := a[0].Array(), a[1].Array()
		n := first.Len()
		return rt.ArrayOf(int(n+second.Len()), func(i int) rt.Value {
			if int64(i) < n {
				return first.Get(int64(i))
			}
			return second.Get(int64(i) - n)
		}).Value()
	},
	builtin.MapGetOr: func(_ *Runtime, a []rt.Value) rt.Value {
		if v := a[0].Map().Get(a[1]); !v.IsNull() || a[0].Map().Has(a[1]) {
			return v
		}
		return a[2]
	},
	builtin.MapCopy: func(r *Runtime, a []rt.Value) rt.Value { return r.CopyMap(a[0].Map()).Value() },
}
