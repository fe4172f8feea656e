package rt

import "runtime"

func referenceMethods() section {
	return section{
		title: "Weak references",
		intro: "`weak x` refers to `x` without keeping it alive.",
		builtins: methods("WeakRef", Others, Builtin{
			Name: "weak_to_strong", Effects: Reads | IO, Result: References | Nulls,
			Doc: "The target, or null once it has been reclaimed.",
			Fn:  func(_ *Runtime, a []Value) Value { return unwrap[weakRef](a[0]).upgrade() },
		}),
	}
}

// compilerFunctions are what the passes lower syntax to.
func compilerFunctions() section {
	list := append(literalFunctions(), controlFunctions()...)
	for i := range list {
		list[i].Hidden = true
	}
	return section{builtins: list}
}

func literalFunctions() []Builtin {
	x := params(anything("x"))
	return []Builtin{{
		Name: "array", Params: params(optional(anything("item"))), Variadic: true, Effects: Allocates, Result: Arrays,
		Fn: func(_ *Runtime, a []Value) Value { return NewArray(a...).Value() },
	}, {
		// Keys, which are Strings, alternate with values.
		Name: "map", Params: params(optional(anything("item"))), Variadic: true, Effects: Allocates, Result: Maps,
		Fn: func(r *Runtime, a []Value) Value { return r.MapOf(a...).Value() },
	}, {
		Name: "args", Effects: IO | Allocates, Result: Arrays,
		Fn: func(r *Runtime, _ []Value) Value { return r.Args() },
	}, {
		Name: "weak", Params: x, Effects: Fails | Allocates, Result: Others,
		Fn: func(r *Runtime, a []Value) Value {
			if a[0].isBox(weakBox) {
				return a[0]
			}
			if !References.Has(a[0].Kind()) {
				panic(Errorf("Type error: weak needs a reference, got %s", r.TypeName(a[0])))
			}
			return wrap(weakBox, new(weakRefTo(a[0])))
		},
	}, {
		Name: "future", Params: x, Effects: Allocates, Result: Others,
		Fn: func(_ *Runtime, a []Value) Value { return wrap(futureBox, new(a[0])) },
	}}
}

func controlFunctions() []Builtin {
	x := params(anything("x"))
	return []Builtin{{
		Name: "await", Params: x, Effects: Fails, Result: AnyKind,
		Fn: func(r *Runtime, a []Value) Value {
			if !a[0].isBox(futureBox) {
				panic(Errorf("Type error: await needs a Future, got %s", r.TypeName(a[0])))
			}
			return *unwrap[Value](a[0])
		},
	}, {
		Name: "failed", Params: x, Result: Bools,
		Fn: func(_ *Runtime, a []Value) Value { return Bool(a[0].Failure() != nil) },
	}, {
		Name: "failure-message", Params: x, Result: Strings,
		Fn: func(_ *Runtime, a []Value) Value {
			if err := a[0].Failure(); err != nil {
				return String(err.Message)
			}
			return String("")
		},
	}, {
		// Raises a failure again, with the trace so far; returns any other value.
		Name: "rethrow", Params: x, Effects: Fails, Result: AnyKind,
		Fn: func(_ *Runtime, a []Value) Value {
			if err := a[0].Failure(); err != nil {
				panic(err)
			}
			return a[0]
		},
	}, {
		// Keeps the target of a weak reference alive up to this point.
		Name: "keep", Params: x, Effects: IO, Result: Nulls,
		Fn: procedure(func(_ *Runtime, a []Value) { runtime.KeepAlive(a[0].p) }),
	}, {
		Name: "range-bound", Params: params(param("bound", Ints)), Result: Ints,
		Fn: func(_ *Runtime, a []Value) Value { return a[0] },
	}}
}
