package library

import (
	"runtime"

	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/builtin"
)

// compilerFunctions are the built-ins that only passes name, and the one method
// of the values that they make.
var compilerFunctions = table{
	builtin.ArrayLiteral: newArray,
	builtin.MapLiteral:   func(r *Runtime, a []rt.Value) rt.Value { return r.MapOf(a...).Value() },
	builtin.Args:         func(r *Runtime, _ []rt.Value) rt.Value { return r.Args() },
	builtin.RangeBound:   identity,
	builtin.ConcatPrefix: func(r *Runtime, a []rt.Value) rt.Value {
		if n := a[2].Int(); n >= a[0].StrLen() {
			return r.Append(a[0], a[1].Substring(0, n-a[0].StrLen()))
		}
		return a[0].Substring(0, a[2].Int())
	},
	builtin.PushAmong: procedure(func(_ *Runtime, a []rt.Value) { a[0].Array().PushAmong(a[1].Int(), a[2]) }),

	builtin.SpareArray: func(r *Runtime, a []rt.Value) rt.Value { return r.SpareArray(uint(a[0].Int())).Value() },
	builtin.SpareMap:   func(r *Runtime, a []rt.Value) rt.Value { return r.SpareMap(uint(a[0].Int())).Value() },
	builtin.Recycle:    func(r *Runtime, a []rt.Value) rt.Value { r.Recycle(a[0], uint(a[1].Int())); return rt.Null() },

	builtin.Weak:         func(r *Runtime, a []rt.Value) rt.Value { return r.Weak(a[0]) },
	builtin.WeakToStrong: func(_ *Runtime, a []rt.Value) rt.Value { return a[0].Upgrade() },
	builtin.Keep:         procedure(func(_ *Runtime, a []rt.Value) { runtime.KeepAlive(a[0]) }),

	builtin.Future: func(_ *Runtime, a []rt.Value) rt.Value { return rt.Wrap(rt.FutureBox, new(a[0])) },
	builtin.Await: func(r *Runtime, a []rt.Value) rt.Value {
		if !a[0].IsBox(rt.FutureBox) {
			panic(rt.Errorf("Type error: await needs a Future, got %s", r.TypeName(a[0])))
		}
		return *rt.Unwrap[rt.Value](a[0])
	},

	builtin.Failed: func(_ *Runtime, a []rt.Value) rt.Value { return rt.Bool(a[0].Failure() != nil) },
	builtin.FailureMessage: func(_ *Runtime, a []rt.Value) rt.Value {
		if err := a[0].Failure(); err != nil {
			return err.Caught()
		}
		return rt.String("")
	},
	builtin.FailOnType: func(r *Runtime, a []rt.Value) rt.Value { panic(rt.NewError(a[0].Str() + r.TypeName(a[1]))) },
	builtin.Rethrow: func(_ *Runtime, a []rt.Value) rt.Value {
		if err := a[0].Failure(); err != nil {
			panic(err)
		}
		return a[0]
	},
}
