package diag

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"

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
	before = printable("", before)
	line, caret := printable(before, after), strings.Repeat(" ", uniseg.StringWidth(before))+"^"
	number := strconv.Itoa(p.Line)
	return strings.TrimRight("  "+number+" | "+line, " ") + "\n" +
		"  " + strings.Repeat(" ", len(number)) + " | " + caret + "\n"
}

// characterStart moves offset back to the start of the character that it is in.
func characterStart(text string, offset int) int {
	for offset > 0 && !utf8.RuneStart(text[offset]) {
		offset--
	}
	return offset
}

// printable returns line followed by text. It replaces the tabs and control
// characters of text, whose width would be the terminal's to choose.
func printable(line, text string) string {
	out := []byte(line)
	for _, r := range text {
		switch {
		case r == '\t':
			out = append(out, strings.Repeat(" ", tabWidth-uniseg.StringWidth(string(out))%tabWidth)...)
		case unicode.IsControl(r), unicode.Is(unicode.Bidi_Control, r):
			out = utf8.AppendRune(out, unicode.ReplacementChar)
		default:
			out = utf8.AppendRune(out, r)
		}
	}
	return string(out)
}
