package library

import (
	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/builtin"
)

// maxShownValue is how many bytes of a value an error message shows.
const maxShownValue = 4096

var errorFunctions = table{
	builtin.Panic: func(r *Runtime, a []rt.Value) rt.Value {
		if len(a) == 0 {
			panic(rt.NewError("panic"))
		}
		if err := r.Raise(a[0]); err != nil {
			panic(err)
		}
		raised := a[0]
		err := rt.NewError(r.Text(raised))
		if raised.IsInstance() {
			err.Raised = raised
		}
		panic(err)
	},
	builtin.Assert: procedure(func(r *Runtime, a []rt.Value) {
		switch {
		case r.Truthy(a[0]):
		case len(a) == 1:
			panic(rt.NewError("Assertion failed"))
		default:
			panic(rt.NewError("Assertion failed: " + r.Text(a[1])))
		}
	}),
	builtin.AssertEqual: procedure(func(r *Runtime, a []rt.Value) {
		if got, want := a[0], a[1]; !r.Truthy(r.CallMethod(rt.EqualsMethod, got, want)) {
			panic(rt.Errorf("Assertion failed: got %s, want %s", r.Brief(got, maxShownValue), r.Brief(want, maxShownValue)))
		}
	}),
	builtin.Inspect: func(r *Runtime, a []rt.Value) rt.Value { return r.Inspect(a[0]) },
}

// Raise returns the error that panic(v) raises, or nil if that takes the display text
// of v, which may run user code. An object without a text of its own gets its message
// only if it is not caught, from [Runtime.Describe].
func (r *Runtime) Raise(v rt.Value) *rt.Error {
	switch {
	case v.IsString():
		return rt.NewError(v.Str())
	case v.Kind() == rt.KindVariant, v.IsInstance() && r.TextMethod(v) == nil:
		return &rt.Error{Raised: v}
	}
	return v.Failure()
}

// Describe gives an error that nothing has caught its message, if it still lacks one.
func (r *Runtime) Describe(err *rt.Error) {
	if err.Message == "" && !err.Raised.IsNull() {
		err.Message = r.Brief(err.Raised, maxShownValue)
	}
}
