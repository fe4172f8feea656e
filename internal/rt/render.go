package rt

import (
	"fmt"
	"slices"
	"strings"
)

// Location is a source position as people read it.
type Location struct {
	File         string
	Line, Column int
	Snippet      string // the source line and a caret under it, ready to print; may be empty
}

func (l Location) String() string { return fmt.Sprintf("%s:%d:%d", l.File, l.Line, l.Column) }

// Locator resolves the position in a [Frame].
type Locator func(pos int32) Location

// Frames returns the trace as users see it, without hidden frames.
func (e *Error) Frames() []Frame {
	frames := make([]Frame, 0, len(e.Trace))
	var lent int32
	for _, f := range e.Trace {
		if lent != 0 {
			f.Pos = lent
		}
		if f.Hidden {
			lent = f.Pos
		} else if f.Pos != 0 {
			frames, lent = append(frames, f), 0
		}
	}
	return frames
}

// Render returns the report of an uncaught error: the position and message, the
// source line, and the trace.
func (e *Error) Render(locate Locator, colour bool) string {
	paint := func(code, s string) string {
		if colour {
			return "\x1b[" + code + "m" + s + "\x1b[0m"
		}
		return s
	}
	headline := paint("1;31", "error:") + " " + paint("1", e.Message) + "\n"
	frames := e.Frames()
	if len(frames) == 0 || locate == nil {
		return headline
	}
	var b strings.Builder
	at := locate(frames[0].Pos)
	b.WriteString(paint("1", at.String()+":") + " " + headline)
	if at.Snippet != "" {
		b.WriteString(strings.TrimSuffix(at.Snippet, "\n") + "\n")
	}
	for _, line := range elide(fold(frames)) {
		if line.note != "" {
			b.WriteString("  " + paint("2", line.note) + "\n")
		} else {
			fmt.Fprintf(&b, "  at %s (%s)\n", DisplayName(line.frame.Func), locate(line.frame.Pos))
		}
	}
	return b.String()
}

// traceLine is a frame, or a note that stands for several.
type traceLine struct {
	frame Frame
	note  string
	calls int
}

const (
	longestCycle  = 16 // frames in a recursion that fold finds
	fewestRepeats = 3
	traceEnds     = 30 // lines kept at each end of a trace that is still long
)

// fold shows a run of frames that repeats once, with a count.
func fold(frames []Frame) []traceLine {
	var lines []traceLine
	for len(frames) > 0 {
		period, repeats := cycle(frames)
		for _, f := range frames[:period] {
			lines = append(lines, traceLine{frame: f, calls: 1})
		}
		if repeats > 0 {
			note := fmt.Sprintf("... the call above repeats %d more times", repeats)
			if period > 1 {
				note = fmt.Sprintf("... the %d calls above repeat %d more times", period, repeats)
			}
			lines = append(lines, traceLine{note: note, calls: period * repeats})
		}
		frames = frames[period*(repeats+1):]
	}
	return lines
}

// cycle finds the shortest run at the start of frames that repeats.
func cycle(frames []Frame) (period, repeats int) {
	for period = 1; period <= longestCycle; period++ {
		end := period
		for end+period <= len(frames) && slices.Equal(frames[:period], frames[end:end+period]) {
			end += period
		}
		if repeats = end/period - 1; repeats >= fewestRepeats {
			return period, repeats
		}
	}
	return 1, 0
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
	return slices.Replace(lines, traceEnds, len(lines)-traceEnds, traceLine{note: fmt.Sprintf("... %d more calls", calls)})
}
