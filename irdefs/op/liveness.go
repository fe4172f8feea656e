package op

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
	n := f.NumVars()
	return &Liveness{needed: make([]bool, n), first: make([]int32, n), feeds: make([]feed, 0, n), work: make([]Value, 0, n)}
}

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
