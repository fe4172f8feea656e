package library

import (
	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/builtin"
)

// commonFunctions are the methods of every value, and the constructors that wrap nothing.
var commonFunctions = table{
	builtin.ToString: func(r *Runtime, a []rt.Value) rt.Value { return r.DefaultToString(a[0]) },
	builtin.Stringify: func(r *Runtime, a []rt.Value) rt.Value {
		if a[0].IsInstance() {
			return r.DefaultToString(a[0])
		}
		return r.ToJSON(a[0])
	},
	builtin.Equals: func(r *Runtime, a []rt.Value) rt.Value { return rt.Bool(r.DefaultEquals(a[0], a[1])) },
	builtin.Is:     isType,
	builtin.As:     asType,

	builtin.NewString:  func(_ *Runtime, a []rt.Value) rt.Value { return argument(a, 0, rt.String("")) },
	builtin.NewInteger: func(_ *Runtime, a []rt.Value) rt.Value { return argument(a, 0, rt.Int(0)) },
	builtin.NewBool:    func(_ *Runtime, a []rt.Value) rt.Value { return argument(a, 0, rt.Bool(false)) },
	builtin.NewFloat:   func(_ *Runtime, a []rt.Value) rt.Value { return rt.Float(argument(a, 0, rt.Int(0)).Number()) },
	builtin.NewNull:    nothing,
}

func isType(r *Runtime, a []rt.Value) rt.Value { return rt.Bool(r.IsNamed(a[0], a[1].Str())) }
func asType(r *Runtime, a []rt.Value) rt.Value { return r.AsNamed(a[0], a[1].Str()) }
