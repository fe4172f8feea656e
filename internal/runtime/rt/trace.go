package rt

import (
	"fmt"
	"slices"
)

// Frame is one call in a trace.
type Frame struct {
	Func   string
	Hidden bool  // an outlined body, which lends its position to the next visible frame
	Pos    int32 // where the function was; a frame without a position (0) is dropped
}

// A Trace is the calls that an error has left, innermost first. Runaway recursion
// leaves millions, so it is folded as it grows, and its size is bounded.
type Trace struct {
	lines []traceLine

	cycle   []Frame // the last lines, while the frames that follow repeat them
	repeats int

	pending []Frame // too few to tell whether they repeat
	lent    int32
	depth   int
}

// traceLine is a frame, or a note that stands for several.
type traceLine struct {
	frame Frame
	note  string
	calls int
}

const (
	longestCycle  = 16 // frames in a recursion that is folded
	fewestRepeats = 3
	lookahead     = longestCycle * (fewestRepeats + 1)
	traceEnds     = 30 // lines kept at each end of a trace that is still long
)

// Add appends the next frames outward.
func (t *Trace) Add(frames ...Frame) {
	t.depth += len(frames)
	for _, f := range frames {
		if t.lent != 0 {
			f.Pos = t.lent
		}
		if f.Hidden {
			t.lent = f.Pos
		} else if f.Pos != 0 {
			t.pending, t.lent = append(t.pending, f), 0
		}
	}
	if len(t.pending) > 2*lookahead {
		t.fold(lookahead)
	}
}

// Depth returns how many frames were added, hidden ones included.
func (t *Trace) Depth() int { return t.depth }

// Pos returns the position at which the error arose, or 0.
func (t *Trace) Pos() int32 {
	switch {
	case len(t.lines) > 0:
		return t.lines[0].frame.Pos
	case len(t.pending) > 0:
		return t.pending[0].Pos
	}
	return 0
}

// shown returns the trace as users see it.
func (t *Trace) shown() []traceLine {
	all := *t
	all.lines, all.pending = slices.Clone(t.lines), slices.Clone(t.pending)
	all.fold(0)
	all.endCycle()
	return elide(all.lines)
}

// fold turns pending frames into lines until at most keep are left.
func (t *Trace) fold(keep int) {
	rest := t.pending
	for len(rest) > keep {
		if n := len(t.cycle); n > 0 && n <= len(rest) && slices.Equal(rest[:n], t.cycle) {
			rest, t.repeats = rest[n:], t.repeats+1
			continue
		}
		t.endCycle()
		n := period(rest)
		t.cycle, n = append(t.cycle, rest[:n]...), max(n, 1)
		for _, f := range rest[:n] {
			t.lines = append(t.lines, traceLine{frame: f, calls: 1})
		}
		rest = rest[n:]
	}
	t.pending, t.lines = append(t.pending[:0], rest...), elide(t.lines)
}

func (t *Trace) endCycle() {
	if n := len(t.cycle); n > 0 {
		note := fmt.Sprintf("... the call above repeats %d more times", t.repeats)
		if n > 1 {
			note = fmt.Sprintf("... the %d calls above repeat %d more times", n, t.repeats)
		}
		t.lines = append(t.lines, traceLine{note: note, calls: n * t.repeats})
	}
	t.cycle, t.repeats = nil, 0
}

// period returns the length of the shortest run at the start of frames that
// repeats often enough, or 0.
func period(frames []Frame) int {
	for n := 1; n <= longestCycle && n*(fewestRepeats+1) <= len(frames); n++ {
		if span := n * fewestRepeats; slices.Equal(frames[:span], frames[n:n+span]) {
			return n
		}
	}
	return 0
}

// elide drops the middle of a trace whose recursion follows no pattern.
func elide(lines []traceLine) []traceLine {
	if len(lines) <= 2*traceEnds+1 {
		return lines
	}
	calls := 0
	for _, line := range lines[traceEnds : len(lines)-traceEnds] {
		calls += line.calls
	}
	return slices.Replace(lines, traceEnds, len(lines)-traceEnds, traceLine{note: fmt.Sprintf("... %d more calls", calls), calls: calls})
}
