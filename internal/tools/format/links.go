package format

import (
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/hkc/hkc/internal/front/syntax"
)

// shortOperand is the length up to which a right operand gets no line of its own.
const shortOperand = 8

// chain lays out the chain that begins at a token.
func (l *layout) chain(first int, c chain) {
	outer := l.ladder
	l.ladder = false
	switch c.kind {
	case operators:
		l.operators(first, c)
	case calls:
		l.calls(first, c)
	default:
		l.leadingLinks(first, c, " ")
	}
	l.ladder = outer
}

// after returns the end of the operand that follows link k.
func (c chain) after(k int) int {
	if k+1 < len(c.links) {
		return c.links[k+1]
	}
	return c.end
}

// continuation returns by how many levels the later lines of a chain are indented.
// Those of a condition stand clear of the block that follows.
func (l *layout) continuation(c chain) int {
	next := c.end
	for range 2 {
		if l.tokens[next].text == ")" && l.tokens[l.tokens[next].partner+1].Begins == syntax.NoItem {
			next++
		}
	}
	if l.tokens[next].text == "{" && l.tokens[next].Begins == syntax.NoItem {
		return 2
	}
	return 1
}

// operators fills lines with operands, and breaks after an operator. A chain that needs
// several lines also keeps the author's breaks.
func (l *layout) operators(first int, c chain) {
	if link := c.links[0]; len(c.links) == 1 && l.isAtom(link+1, c.end) && len(l.tokens[c.end-1].text) <= shortOperand {
		l.run(first, link)
		l.link(link)
		l.space = true
		l.run(link+1, c.end)
		return
	}
	l.leading(first)
	g, levels := l.begin(), l.continuation(c)
	l.grouped(first, c.links[0])
	l.indent(g, levels)
	for k, link := range c.links {
		switch {
		case len(l.trailing) > 0 || l.tokens[link].hasCommentAbove(): // the operator stays below the comment
			l.newline(false)
			l.link(link)
			l.space = true
			l.grouped(link+1, c.after(k))
		case l.tokens[link].newLine || l.tokens[link+1].newLine:
			l.link(link)
			l.breakBefore(link+1, g, " ")
			l.grouped(link+1, c.after(k))
		default:
			l.link(link)
			l.breakBefore(link+1, l.begin(), " ")
			l.grouped(link+1, c.after(k))
			l.end()
		}
	}
	l.indent(g, -levels)
	l.end()
}

func (l *layout) link(i int) {
	l.space = true
	l.token(i)
}

// calls puts each call of a long chain on a line of its own. A call on `me` or on a box
// stays with it.
func (l *layout) calls(first int, c chain) {
	long := len(c.links) > 2
	initial, _ := utf8.DecodeRuneInString(l.tokens[first].text)
	if c.links[0] == first+1 && (unicode.IsUpper(initial) || l.tokens[first].Class == syntax.Keyword) {
		c.links = c.links[1:]
	}
	if long || l.isBrokenByAuthor(c) {
		l.leadingLinks(first, c, "")
	} else {
		l.run(first, c.end)
	}
}

func (l *layout) isBrokenByAuthor(c chain) bool {
	return slices.ContainsFunc(c.links, func(link int) bool { return l.tokens[link].newLine || l.tokens[link+1].newLine })
}

// leadingLinks lays out a chain on one line, or else with a line that begins with each
// link. In a chain of several ternaries, each condition keeps its value on its line.
func (l *layout) leadingLinks(first int, c chain, space string) {
	l.leading(first)
	g, levels := l.begin(), l.continuation(c)
	if (c.kind != ternary || len(c.links) > 2) && l.isBrokenByAuthor(c) {
		l.force()
	}
	l.grouped(first, c.links[0])
	l.indent(g, levels)
	for k, link := range c.links {
		if l.tokens[link].text == "?" && len(c.links) > 2 {
			l.space = true
		} else {
			l.breakBefore(link, g, space)
		}
		l.token(link)
		l.space = space != ""
		l.grouped(link+1, c.after(k))
	}
	l.indent(g, -levels)
	l.end()
}
