package rt

import "slices"

func timeMethods() section {
	return section{
		title: "TimeBox",
		builtins: slices.Concat([]Builtin{stateless(timeBox)}, methods("TimeBox", Others, Builtin{
			Name: "now", Effects: IO, Result: Ints,
			Doc: "Unix time in seconds.",
			Fn:  func(r *Runtime, _ []Value) Value { return Int(r.host.Now() / 1000) },
		}, Builtin{
			Name: "sleep", Params: params(param("ms", Numbers)), Effects: IO, Result: Nulls,
			Doc: "Writes out pending output, and waits for `ms` milliseconds.",
			Fn: procedure(func(r *Runtime, a []Value) {
				r.stdout.mustFlush()
				r.host.Sleep(r.config.Context, saturate(a[1].Number()))
				if r.config.Context.Err() != nil {
					panic(Cancelled())
				}
			}),
		})),
	}
}

// A TimerBox holds the time of its start.
func timerMethods() section {
	return section{
		title: "TimerBox",
		builtins: slices.Concat([]Builtin{{
			Name: "new TimerBox", Effects: IO | Allocates, Result: Others,
			Doc: "Starts a timer.",
			Fn:  func(r *Runtime, _ []Value) Value { return wrap(timerBox, new(r.host.Now())) },
		}}, methods("TimerBox", Others, Builtin{
			Name: "now", Aliases: aliases("now_ms"), Effects: IO, Result: Ints,
			Doc: "Unix time in milliseconds.",
			Fn:  func(r *Runtime, _ []Value) Value { return Int(r.host.Now()) },
		}, Builtin{
			Name: "elapsed", Effects: IO, Result: Ints,
			Doc: "Milliseconds since the start.",
			Fn:  func(r *Runtime, a []Value) Value { return Int(r.host.Now() - *unwrap[int64](a[0])) },
		}, Builtin{
			Name: "reset", Effects: IO, Result: Nulls,
			Doc: "Starts again.",
			Fn:  procedure(func(r *Runtime, a []Value) { *unwrap[int64](a[0]) = r.host.Now() }),
		})),
	}
}
