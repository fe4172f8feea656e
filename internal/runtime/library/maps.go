package library

import (
	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/builtin"
)

const badFieldName = "[map/bad-key] field name must be string"

var mapFunctions = table{
	builtin.NewMap:         func(r *Runtime, _ []rt.Value) rt.Value { return r.NewMap(2).Value() },
	builtin.MapGet:         func(_ *Runtime, a []rt.Value) rt.Value { return a[0].Map().Get(a[1]) },
	builtin.MapHas:         func(_ *Runtime, a []rt.Value) rt.Value { return rt.Bool(a[0].Map().Has(a[1])) },
	builtin.MapSet:         mapSet,
	builtin.MapSetQuiet:    procedure(func(_ *Runtime, a []rt.Value) { a[0].Map().Set(a[1], a[2]) }),
	builtin.MapDeleteQuiet: procedure(func(_ *Runtime, a []rt.Value) { a[0].Map().Delete(a[1]) }),
	builtin.MapDelete: func(r *Runtime, a []rt.Value) rt.Value {
		if a[0].Map().Delete(a[1]) {
			return r.Concat(rt.String("Deleted key: "), a[1])
		}
		return r.Concat(rt.String("Key not found: "), a[1])
	},
	builtin.MapGetField: func(_ *Runtime, a []rt.Value) rt.Value {
		if !a[1].IsString() {
			return rt.String(badFieldName)
		}
		return a[0].Map().Get(a[1])
	},
	builtin.MapSetField: func(r *Runtime, a []rt.Value) rt.Value {
		if !a[1].IsString() {
			return rt.String(badFieldName)
		}
		return mapSet(r, a)
	},
	builtin.MapSize:    func(_ *Runtime, a []rt.Value) rt.Value { return rt.Int(a[0].Map().Len()) },
	builtin.MapIsEmpty: func(_ *Runtime, a []rt.Value) rt.Value { return rt.Bool(a[0].Map().Len() == 0) },
	builtin.MapKeys:    func(_ *Runtime, a []rt.Value) rt.Value { return a[0].Map().Keys().Value() },
	builtin.MapValues:  func(_ *Runtime, a []rt.Value) rt.Value { return a[0].Map().Values().Value() },
	builtin.MapToJSON:  func(r *Runtime, a []rt.Value) rt.Value { return r.ToJSON(a[0]) },
	builtin.MapClear: func(_ *Runtime, a []rt.Value) rt.Value {
		a[0].Map().Clear()
		return rt.String("Map cleared")
	},
}

func mapSet(r *Runtime, a []rt.Value) rt.Value {
	a[0].Map().Set(a[1], a[2])
	return r.Concat(rt.String("Set key: "), a[1])
}
