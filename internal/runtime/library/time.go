package library

import (
	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/builtin"
)

// A TimerBox holds the time of its start, in milliseconds.
var timeFunctions = table{
	builtin.NewTime:   stateless(rt.TimeBox),
	builtin.TimeNow:   func(r *Runtime, _ []rt.Value) rt.Value { return rt.Int(r.config.Host.Now() / 1000) },
	builtin.TimeSleep: procedure(sleep),

	builtin.NewTimer:   func(r *Runtime, _ []rt.Value) rt.Value { return rt.Wrap(rt.TimerBox, new(r.config.Host.Now())) },
	builtin.TimerNow:   nowInMilliseconds,
	builtin.TimerReset: procedure(func(r *Runtime, a []rt.Value) { *rt.Unwrap[int64](a[0]) = r.config.Host.Now() }),
	builtin.TimerElapsed: func(r *Runtime, a []rt.Value) rt.Value {
		return rt.Int(r.config.Host.Now() - *rt.Unwrap[int64](a[0]))
	},
}

func nowInMilliseconds(r *Runtime, _ []rt.Value) rt.Value { return rt.Int(r.config.Host.Now()) }

func sleep(r *Runtime, a []rt.Value) {
	const longest = 1 << 40 // 35 years; far more would overflow a Duration
	ms := rt.ToInteger(min(max(a[1].Number(), 0), longest))
	r.stdout.mustFlush()
	r.config.Host.Sleep(r.config.Context, ms)
	if r.config.Context.Err() != nil {
		panic(rt.Cancelled())
	}
}
