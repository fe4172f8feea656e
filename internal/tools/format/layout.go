package format

import (
	"strings"

	"github.com/hkc/hkc/internal/front/syntax"
)

// A layout turns tokens into a document.
type layout struct {
	*document
	source file
	tokens []token
	chains map[int][]chain // those not yet laid out

	// What goes before the next text.
	space     bool
	lineEnded bool // a comment has ended the line
	lineEmpty bool // nothing is on the line yet, or a possible break has just been added

	trailing []comment // of the last token, held back until its comma is known
	ladder   bool      // see [layout.isLadder]
}

func layOut(f file) *document {
	tokens := tokensOf(f)
	for _, a := range f.Layout.Annotations {
		if a.Kind == syntax.Rune {
			tokens[indexAt(tokens, a.End)-1].endsRune = true
		}
	}
	l := &layout{document: newDocument(4 * len(tokens)), source: f, tokens: tokens, chains: chainsOf(f, tokens), lineEmpty: true}
	l.file()
	return l.document
}

// run lays out the tokens from first up to end, which are within one item.
func (l *layout) run(first, end int) {
	for i := first; i < end; {
		t := &l.tokens[i]
		if i > first {
			l.gap(&l.tokens[i-1], t)
		}
		if chains := l.chains[i]; len(chains) > 0 {
			l.chains[i] = chains[1:]
			l.chain(i, chains[0])
			i = chains[0].end
		} else if t.opens() {
			l.brackets(i)
			i = t.partner + 1
		} else {
			l.token(i)
			i++
		}
	}
}

// grouped is run, in a group of its own.
func (l *layout) grouped(first, end int) {
	l.leading(first)
	l.begin()
	l.run(first, end)
	l.end()
}

// gap adds what goes between two tokens of an item.
func (l *layout) gap(left, right *token) {
	switch {
	case left.endsRune:
		l.newline(false)
	case l.ladder && left.text == "}" && beginsClause(right):
		if l.flush(); right.hasCommentAbove() {
			l.newline(false)
		} else if l.lineEnded {
			l.rung("")
		} else {
			l.rung(" ")
		}
		l.lineEnded, l.lineEmpty = false, true
	case spaced(left, right):
		l.space = true
	}
}

// token adds a token with its comments.
func (l *layout) token(i int) {
	t := &l.tokens[i]
	l.leading(i)
	l.write(l.source.text(t.Token), t.text != "{" && !t.closes() && !beginsClause(t))
	for _, c := range t.around().glued {
		l.space = t.text != "(" && t.text != "["
		l.write(c.text, true)
	}
	l.trailing = t.around().trailing
	if next := &l.tokens[i+1]; t.text == "?" && !t.isLink && !next.closes() && next.Begins == syntax.NoItem {
		l.lineEnded = true // with more on its line, the `?` would begin a ternary
	}
}

// write adds text. If it cannot stay on the line, it may be indented as a continuation.
func (l *layout) write(text string, continues bool) {
	if l.flush(); l.lineEnded {
		l.continueLine(continues, false)
	} else if l.space && !l.lineEmpty {
		l.text(" ")
	}
	l.text(text)
	l.space, l.lineEmpty = false, false
}

func (l *layout) continueLine(indented, blank bool) {
	if !indented {
		l.newline(blank)
		return
	}
	l.indent(root, 1)
	l.newline(blank)
	l.indent(root, -1)
}

// flush adds the comments that end the line of the last token.
func (l *layout) flush() {
	for _, c := range l.trailing {
		if l.lineEnded = true; c.isBlock() {
			l.text(" " + c.text)
		} else {
			l.lineComment(c.text)
		}
	}
	l.trailing = nil
}

// leading adds the comments before a token, unless that has been done.
func (l *layout) leading(i int) {
	t := &l.tokens[i]
	comments := t.around().leading
	if len(comments) == 0 {
		return
	}
	above := t.hasCommentAbove()
	t.comments.leading = nil
	indented := !l.lineEmpty && !beginsClause(t) && t.text != "{"
	for k, c := range comments {
		after := t.newlines
		if k+1 < len(comments) {
			after = comments[k+1].newlines
		}
		if l.flush(); l.lineEnded || k == 0 && above && !l.lineEmpty {
			l.continueLine(indented, k > 0 && c.newlines > 1)
		}
		l.space = k > 0 || l.tokens[i-1].text != "(" && l.tokens[i-1].text != "["
		l.comment(c, after > 0)
		l.space, l.lineEnded = true, after > 0
	}
	if l.lineEnded && !t.closes() && t.text != "" {
		l.continueLine(indented, t.newlines > 1)
	}
}

// comment adds a comment. One that has its lines to itself, with a star at the start of
// each, is indented anew.
func (l *layout) comment(c comment, endsLine bool) {
	lines := strings.Split(c.text, "\n")
	for _, line := range lines[1:] {
		if !l.lineEmpty || !endsLine || !strings.HasPrefix(strings.TrimSpace(line), "*") {
			l.write(c.text, true)
			return
		}
	}
	l.write(strings.TrimSpace(lines[0]), true)
	for _, line := range lines[1:] {
		l.newline(false)
		l.write(" "+strings.TrimSpace(line), false)
	}
}

// newline ends the line.
func (l *layout) newline(blank bool) {
	l.flush()
	l.document.newline(blank)
	l.lineEnded, l.lineEmpty = false, true
}

// breakBefore adds a possible break of g before a token. Comments may force it.
func (l *layout) breakBefore(i int, g groupID, flat string) {
	if l.flush(); l.lineEnded || l.tokens[i].hasCommentAbove() {
		l.newline(false)
		return
	}
	l.breakOf(g, flat)
	l.lineEmpty = flat != "" || len(l.tokens[i].around().leading) == 0 || l.tokens[i-1].opens()
}
