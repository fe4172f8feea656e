package tree

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/source"
)

// SpellFlags spells flags as the text form does, with a space before each.
func (g *Grammar) SpellFlags(f Flags) string {
	var text strings.Builder
	for bit, name := range g.flags {
		if f&(1<<bit) != 0 {
			text.WriteString(" " + name)
		}
	}
	return text.String()
}

// Print writes the text form of a tree. Each line has the position of its first node.
func (g *Grammar) Print(out *irdefs.Printer, root *Node) {
	p := printer{g: g, out: out, pos: posOf(root)}
	p.node(root)
	p.newLine(source.NoPos, 0)
}

type printer struct {
	g     *Grammar
	out   *irdefs.Printer
	line  []byte // the line being written, with its position and indentation
	pos   source.Pos
	level int
}

func (p *printer) newLine(pos source.Pos, level int) {
	p.out.Line(p.pos, string(p.line))
	p.line, p.pos = p.line[:0], pos
	for ; p.level < level; p.level++ {
		p.out.Indent()
	}
	for ; p.level > level; p.level-- {
		p.out.Dedent()
	}
}

// node writes n. Once one child has taken a new line, so do the rest.
func (p *printer) node(n *Node) {
	var open bool
	if p.line, open = p.g.appendHead(p.line, n); !open {
		return
	}
	level, lines := p.level, len(p.out.Lines)
	for _, kid := range n.Kids {
		if len(p.out.Lines) > lines || p.isVertical(n) || p.isVertical(kid) || p.g.knows(kid) && p.g.Shape(kid.Form).ownLine {
			p.newLine(posOf(kid), level+1)
		} else {
			p.line = append(p.line, ' ')
		}
		p.node(kid)
	}
	p.line = append(p.line, ')')
}

func posOf(n *Node) source.Pos {
	if n == nil {
		return source.NoPos
	}
	return n.Pos
}

// isVertical reports whether n has children, each on a line of its own.
func (p *printer) isVertical(n *Node) bool {
	return p.g.knows(n) && len(n.Kids) > 0 && p.g.Shape(n.Form).vertical
}

// Brief returns the start of the text form of n, on one line. It copes with a
// broken tree.
func (g *Grammar) Brief(n *Node) string { return string(g.appendBrief(nil, n)) }

func (g *Grammar) appendBrief(text []byte, n *Node) []byte {
	const enough = 60
	text, open := g.appendHead(text, n)
	if !open {
		return text
	}
	for _, kid := range n.Kids {
		if len(text) > enough {
			return append(text, " ...)"...)
		}
		text = g.appendBrief(append(text, ' '), kid)
	}
	return append(text, ')')
}

// appendHead appends all of n that precedes its children, and reports whether
// it opened a bracket.
func (g *Grammar) appendHead(text []byte, n *Node) (_ []byte, open bool) {
	if !g.knows(n) {
		return append(text, "<missing>"...), false
	}
	if len(n.Kids) == 0 && n.Flags == 0 {
		if text, ok := g.appendAtom(text, n); ok {
			return text, false
		}
	}
	s := g.Shape(n.Form)
	text = append(text, '(')
	if s.HasOperator(n.Name) {
		text = append(text, n.Name...)
	} else {
		text = append(text, s.head...)
		if s.named {
			text = appendName(append(text, ' '), n.Name)
		}
	}
	if s.numbered {
		text = strconv.AppendInt(append(text, ' '), n.Int, 10)
	}
	return append(text, g.SpellFlags(n.Flags)...), true
}

func appendName(text []byte, name string) []byte {
	needsQuotes := func(r rune) bool { return isDelimiter(r) || !unicode.IsPrint(r) || r == unicode.ReplacementChar }
	if name == "" || strings.ContainsFunc(name, needsQuotes) {
		return strconv.AppendQuote(text, name)
	}
	return append(text, name...)
}
