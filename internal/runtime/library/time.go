package library

import (
	"strings"
	"time"

	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/builtin"
)

// A TimerBox holds the time of its start, in milliseconds.
var timeFunctions = table{
	builtin.NewTime:    stateless(rt.TimeBox),
	builtin.TimeNow:    func(r *Runtime, _ []rt.Value) rt.Value { return rt.Int(r.config.Host.Now() / 1000) },
	builtin.TimeSleep:  procedure(sleep),
	builtin.TimeFormat: formatTime,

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

func formatTime(r *Runtime, a []rt.Value) rt.Value {
	const firstOfYear0, firstOfYear10000 = -62167219200, 253402300800
	seconds := a[0].Int()
	if seconds < firstOfYear0 || seconds >= firstOfYear10000 {
		panic(rt.Errorf("TimeBox.format: %d is outside the years 0 to 9999; it takes seconds, not milliseconds", seconds))
	}
	local := time.Unix(seconds+r.config.Host.ZoneOffset(seconds), 0).UTC()
	var out rt.Builder
	for rest := a[1].Str(); ; rest = rest[1:] {
		text, after, found := strings.Cut(rest, "%")
		if out.Add(text); !found {
			return out.Value()
		}
		layouts := [...]string{"2006", "01", "02", "15", "04", "05", "%"}
		if rest = after; rest == "" || !strings.Contains(timeFields, rest[:1]) {
			panic(rt.Errorf("TimeBox.format: the pattern %s has a %% that is none of %%Y %%m %%d %%H %%M %%S %%%%", quoted(a[1].Str())))
		}
		out.Add(local.Format(layouts[strings.IndexByte(timeFields, rest[0])]))
	}
}

// timeFields holds the letters that may follow a % in a pattern.
const timeFields = "YmdHMS%"
