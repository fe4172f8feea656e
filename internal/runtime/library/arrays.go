package library

import (
	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/builtin"
)

var arrayFunctions = table{
	builtin.NewArray:      newArray,
	builtin.ArrayLength:   func(_ *Runtime, a []rt.Value) rt.Value { return rt.Int(a[0].Array().Len()) },
	builtin.ArrayIsEmpty:  func(_ *Runtime, a []rt.Value) rt.Value { return rt.Bool(a[0].Array().Len() == 0) },
	builtin.ArrayGet:      func(_ *Runtime, a []rt.Value) rt.Value { return a[0].Array().Get(a[1].Int()) },
	builtin.ArraySet:      procedure(func(_ *Runtime, a []rt.Value) { a[0].Array().Set(a[1].Int(), a[2]) }),
	builtin.ArrayPush:     procedure(func(_ *Runtime, a []rt.Value) { a[0].Array().Push(a[1]) }),
	builtin.ArrayPop:      func(_ *Runtime, a []rt.Value) rt.Value { return a[0].Array().Pop() },
	builtin.ArrayInsert:   procedure(func(_ *Runtime, a []rt.Value) { a[0].Array().Insert(a[1].Int(), a[2]) }),
	builtin.ArrayRemove:   func(_ *Runtime, a []rt.Value) rt.Value { return a[0].Array().Remove(a[1].Int()) },
	builtin.ArrayIndexOf:  func(_ *Runtime, a []rt.Value) rt.Value { return rt.Int(a[0].Array().IndexOf(a[1])) },
	builtin.ArrayContains: func(_ *Runtime, a []rt.Value) rt.Value { return rt.Bool(a[0].Array().IndexOf(a[1]) >= 0) },
	builtin.ArrayClear:    procedure(func(_ *Runtime, a []rt.Value) { a[0].Array().Clear() }),
	builtin.ArraySlice:    func(_ *Runtime, a []rt.Value) rt.Value { return a[0].Array().Slice(a[1].Int(), a[2].Int()).Value() },
	builtin.ArraySort:     procedure(func(r *Runtime, a []rt.Value) { r.Sort(a[0].Array()) }),
	builtin.ArrayReverse:  procedure(func(_ *Runtime, a []rt.Value) { a[0].Array().Reverse() }),
	builtin.ArrayJoin: func(r *Runtime, a []rt.Value) rt.Value {
		var out rt.Builder
		items, separator := a[0].Array(), a[1].Str()
		size := max(items.Len()-1, 0) * a[1].StrLen()
		for i := int64(0); i < items.Len() && items.Get(i).IsString(); i++ {
			size += items.Get(i).StrLen()
		}
		if size <= rt.MaxStringLength { // or else an earlier item may fail first
			out.Grow(int(size))
		}
		for i := range items.Len() {
			if i > 0 {
				out.Add(separator)
			}
			out.Add(r.Text(items.Get(i)))
		}
		return out.Value()
	},
}

func newArray(_ *Runtime, a []rt.Value) rt.Value { return rt.NewArray(a...).Value() }
