package lsp

import (
	"slices"
	"strings"
	"unicode/utf16"
)

// A text converts between byte offsets and the protocol's positions. It is not for
// several goroutines at once.
type text struct {
	string
	lines  []int // where each begins
	margin int   // 1 if the client counts a byte-order mark that this text lacks

	// The latest conversion, from which the next goes on if it can. Many positions in
	// one long line then take linear time.
	offset int
	at     position
}

func newText(content string) *text {
	t := &text{string: content, lines: []int{0}}
	for i := range len(content) {
		if content[i] == '\n' || content[i] == '\r' && !strings.HasPrefix(content[i+1:], "\n") {
			t.lines = append(t.lines, i+1)
		}
	}
	return t
}

func (t *text) position(offset int) position {
	line, exact := slices.BinarySearch(t.lines, offset)
	if !exact {
		line--
	}
	if line != t.at.Line || offset-t.lines[line] < t.offset-offset {
		t.offset, t.at = t.lines[line], position{Line: line}
	}
	if offset >= t.offset {
		t.at.Character += units(t.string[t.offset:offset])
	} else {
		t.at.Character -= units(t.string[offset:t.offset])
	}
	if t.offset = offset; line == 0 {
		return position{0, t.at.Character + t.margin}
	}
	return t.at
}

func (t *text) span(start, end int) textRange { return textRange{t.position(start), t.position(end)} }

// units counts UTF-16 code units.
func units(s string) (n int) {
	for _, r := range s {
		n += utf16.RuneLen(r)
	}
	return n
}

// offsetOf returns the offset of a position. One beyond a line, or the text, is at its end.
func (t *text) offsetOf(p position) int {
	if p.Line >= len(t.lines) {
		return len(t.string)
	}
	start, left := t.lines[max(p.Line, 0)], p.Character
	if start == 0 {
		left -= t.margin
	}
	for i, r := range t.string[start:] {
		if left -= utf16.RuneLen(r); left < 0 || r == '\n' || r == '\r' {
			return start + i
		}
	}
	return len(t.string)
}
