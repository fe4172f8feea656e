package diag

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"github.com/hkc/hkc/irdefs/source"
)

const (
	// reach is how many bytes of a long line are shown on each side of the caret.
	reach    = 100
	tabWidth = 4
	ellipsis = "..."
)

// Snippet returns two lines: the source at p, and a caret under it. It returns
// "" for no position.
func Snippet(p source.Position) string {
	if p.File == nil {
		return ""
	}
	before, after := p.Text[:p.Offset], p.Text[p.Offset:]
	if len(before) > reach {
		before = ellipsis + before[characterStart(before, len(before)-reach):]
	}
	if len(after) > reach {
		after = after[:characterStart(after, reach)] + ellipsis
	}
	var line display
	line.write(before)
	caret := strings.Repeat(" ", line.cells) + "^"
	line.write(after)
	number := strconv.Itoa(p.Line)
	return strings.TrimRight("  "+number+" | "+line.String(), " ") + "\n" +
		"  " + strings.Repeat(" ", len(number)) + " | " + caret + "\n"
}

// characterStart moves offset back to the start of the character that it is in.
func characterStart(text string, offset int) int {
	for offset > 0 && !utf8.RuneStart(text[offset]) {
		offset--
	}
	return offset
}

// A display is text as a terminal will show it. It holds no tab or control
// character, whose width would be the terminal's to choose.
type display struct {
	strings.Builder
	cells int
}

func (d *display) write(text string) {
	for _, r := range text {
		switch {
		case r == '\t':
			spaces := tabWidth - d.cells%tabWidth
			d.WriteString(strings.Repeat(" ", spaces))
			d.cells += spaces
		case unicode.IsControl(r), unicode.Is(unicode.Bidi_Control, r):
			d.WriteRune(unicode.ReplacementChar)
			d.cells++
		default:
			d.WriteRune(r)
			d.cells += cells(r)
		}
	}
}

func cells(r rune) int {
	switch kind := width.LookupRune(r).Kind(); {
	case r < utf8.RuneSelf:
		return 1
	case unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf):
		return 0
	case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
		return 2
	}
	return 1
}
