package rt

import (
	"fmt"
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
	if e.Trace.Pos() == 0 || locate == nil {
		return headline
	}
	var b strings.Builder
	at := locate(e.Trace.Pos())
	b.WriteString(paint("1", at.String()+":") + " " + headline)
	if at.Snippet != "" {
		b.WriteString(strings.TrimSuffix(at.Snippet, "\n") + "\n")
	}
	for _, line := range e.Trace.shown() {
		if line.note != "" {
			b.WriteString("  " + paint("2", line.note) + "\n")
		} else {
			fmt.Fprintf(&b, "  at %s (%s)\n", DisplayName(line.frame.Func), locate(line.frame.Pos))
		}
	}
	return b.String()
}
