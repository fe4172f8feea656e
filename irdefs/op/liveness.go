package op

import (
	"sync"

	"github.com/hkc/hkc/irdefs/cfg"
)

// Liveness finds the variables that are needed: outright, or to compute one
// that is needed. Variables that only feed each other in a cycle are not.
type Liveness struct {
	needed []bool
	first  []int32 // by variable: 1 + its first entry in feeds
	feeds  []feed
	work   []Value
}

type feed struct {
	source Value
	next   int32
}

// NewLiveness returns an analysis in which no variable of f is needed yet.
func NewLiveness(f interface{ NumVars() int }) *Liveness {
	l := idleLiveness.Get().(*Liveness)
	l.needed, l.first = cfg.Sized(l.needed, f.NumVars()), cfg.Sized(l.first, f.NumVars())
	l.feeds, l.work = l.feeds[:0], l.work[:0]
	return l
}

var idleLiveness = sync.Pool{New: func() any { return new(Liveness) }}

// Release lets a later analysis reuse the memory of l, which must not be used again.
func (l *Liveness) Release() { idleLiveness.Put(l) }

// Need says that v is needed.
func (l *Liveness) Need(v Value) {
	if v.IsVar() && !l.needed[v] {
		l.needed[v], l.work = true, append(l.work, v)
	}
}

// NeedFor says that source is needed if v is.
func (l *Liveness) NeedFor(v, source Value) {
	if source.IsVar() {
		l.feeds = append(l.feeds, feed{source, l.first[v]})
		l.first[v] = int32(len(l.feeds))
	}
}

// Solve draws the conclusions.
func (l *Liveness) Solve() {
	for i := 0; i < len(l.work); i++ {
		for at := l.first[l.work[i]]; at != 0; at = l.feeds[at-1].next {
			l.Need(l.feeds[at-1].source)
		}
	}
}

// Needed reports, after [Liveness.Solve], whether variable v is needed.
func (l *Liveness) Needed(v Value) bool { return l.needed[v] }

// KeepArgs filters args in place, leaving those whose parameter is kept.
func KeepArgs(args, params []Value, keep func(Value) bool) []Value {
	kept := args[:0]
	for i, param := range params {
		if keep(param) {
			kept = append(kept, args[i])
		}
	}
	return kept
}
