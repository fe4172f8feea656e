package format

import (
	"bytes"
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

// maxPadding bounds the spaces that align a comment with its neighbours.
const maxPadding = 24

// columns returns how wide a line of text is in a terminal.
func columns(text string) int {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return uniseg.StringWidth(text)
		}
	}
	return len(text)
}

// A page is the text printed so far.
type page struct {
	text                []byte
	line, column, level int
	comments            []lineComment
}

// A lineComment is the place of a comment that follows code on its line.
type lineComment struct{ offset, line, column, level, width int }

func (p *page) write(text string, width int) {
	p.text, p.column = append(p.text, text...), p.column+width
}

func (p *page) newline(blanks, level int) {
	p.text = bytes.TrimRight(p.text, " ")
	for range 1 + blanks {
		p.text = append(p.text, '\n')
	}
	p.line, p.column, p.level = p.line+1+blanks, level*indentWidth, level
	p.text = appendSpaces(p.text, p.column)
}

func (p *page) comment(text string) {
	p.comments = append(p.comments, lineComment{len(p.text), p.line, p.column, p.level, columns(text)})
	p.write(" "+text, 0)
}

// aligned returns the text, in which the comments that end neighbouring lines of one
// indentation start in one column, as long as they fit and stay near their code.
func (p *page) aligned() string {
	text, copied := make([]byte, 0, len(p.text)), 0
	for rest := p.comments; len(rest) > 0; {
		n, least, column, widest := 1, rest[0].column, rest[0].column, rest[0].width
		for ; n < len(rest); n++ {
			c := rest[n]
			fits := max(column, c.column)+1+max(widest, c.width) <= lineWidth && max(column, c.column)-min(least, c.column) <= maxPadding
			if c.line != rest[n-1].line+1 || c.level != rest[0].level || !fits {
				break
			}
			least, column, widest = min(least, c.column), max(column, c.column), max(widest, c.width)
		}
		for _, c := range rest[:n] {
			text, copied = appendSpaces(append(text, p.text[copied:c.offset]...), column-c.column), c.offset
		}
		rest = rest[n:]
	}
	return string(append(text, p.text[copied:]...))
}

func appendSpaces(text []byte, n int) []byte {
	for range n {
		text = append(text, ' ')
	}
	return text
}
