package ast

import (
	"math"
	"strconv"
	"strings"
	"unicode"

	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/source"
)

// flagNames spells each flag, by bit.
var flagNames = [...]string{
	":static", ":public", ":weak", ":once", ":birth-once", ":entry", ":inline", ":noinline", ":hidden", ":flipped", ":unborn", ":raw",
}

// String spells the flags as the text form does, with a space before each.
func (f Flags) String() string {
	var text strings.Builder
	for bit, name := range flagNames {
		if f&(1<<bit) != 0 {
			text.WriteString(" " + name)
		}
	}
	return text.String()
}

// Print writes d as an S-expression, with a line for each member, statement
// and arm.
func (d *Decl) Print(out *irdefs.Printer) {
	p := printer{out: out, pos: d.Root.Pos}
	p.node(d.Root)
	p.newLine(source.NoPos, 0)
}

type printer struct {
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
	if p.line, open = appendHead(p.line, n); !open {
		return
	}
	level, lines := p.level, len(p.out.Lines)
	for _, kid := range n.Kids {
		if len(p.out.Lines) > lines || isVertical(n) || isVertical(kid) || kid != nil && (kid.Form == Arm || kid.Form == Clause) {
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
func isVertical(n *Node) bool {
	if n == nil || len(n.Kids) == 0 {
		return false
	}
	return n.Form == Block || n.Form == Seq || n.Form == Unreachable || n.Form == Box || n.Form == Class || n.Form == Enum
}

// String returns the start of the text form of n, on one line. It copes with a
// broken tree.
func (n *Node) String() string { return string(appendBrief(nil, n)) }

func appendBrief(text []byte, n *Node) []byte {
	const enough = 60
	text, open := appendHead(text, n)
	if !open {
		return text
	}
	for _, kid := range n.Kids {
		if len(text) > enough {
			return append(text, " ...)"...)
		}
		text = appendBrief(append(text, ' '), kid)
	}
	return append(text, ')')
}

// appendHead appends all of n that precedes its children, and reports whether
// it opened a bracket.
func appendHead(text []byte, n *Node) (_ []byte, open bool) {
	if n == nil || n.Form >= endOfForms {
		return append(text, "<missing>"...), false
	}
	if len(n.Kids) == 0 && n.Flags == 0 {
		if text, ok := appendAtom(text, n); ok {
			return text, false
		}
	}
	s := &shapes[n.Form]
	text = append(text, '(')
	if n.Form == Binary && isBinary(n.Name) || n.Form == Unary && isUnary(n.Name) {
		text = append(text, n.Name...)
	} else {
		text = append(text, s.head()...)
		if s.named {
			text = appendName(append(text, ' '), n.Name)
		}
		if s.numbered {
			text = strconv.AppendInt(append(text, ' '), n.Int, 10)
		}
	}
	return append(text, n.Flags.String()...), true
}

// appendAtom appends the short spelling of a leaf, if it has one.
func appendAtom(text []byte, n *Node) (_ []byte, ok bool) {
	switch n.Form {
	case Int:
		return strconv.AppendInt(text, n.Int, 10), true
	case Float:
		f := math.Float64frombits(uint64(n.Int))
		digits := strconv.FormatFloat(f, 'g', -1, 64)
		if !strings.ContainsAny(digits, ".e") {
			digits += ".0"
		}
		if !math.IsNaN(f) && !math.IsInf(f, 0) {
			return append(text, digits...), true
		}
	case String:
		return strconv.AppendQuote(text, n.Name), true
	case Bool:
		if n.Int == 0 || n.Int == 1 {
			return strconv.AppendBool(text, n.Int == 1), true
		}
	case Null:
		return append(text, "null"...), true
	case Name:
		if isIdentifier(n.Name) && n.Name != "true" && n.Name != "false" && n.Name != "null" {
			return append(text, n.Name...), true
		}
	case Var:
		if isIdentifier(n.Name) {
			return strconv.AppendInt(append(append(text, n.Name...), '.'), n.Int, 10), true
		}
	}
	return text, false
}

func appendName(text []byte, name string) []byte {
	needsQuotes := func(r rune) bool { return isDelimiter(r) || !unicode.IsPrint(r) || r == unicode.ReplacementChar }
	if name == "" || strings.ContainsFunc(name, needsQuotes) {
		return strconv.AppendQuote(text, name)
	}
	return append(text, name...)
}

func isDelimiter(r rune) bool {
	return r == '(' || r == ')' || r == '"' || r == ';' || unicode.IsSpace(r)
}

func isIdentifier(name string) bool {
	for i, r := range name {
		if r != '_' && !unicode.IsLetter(r) && (i == 0 || !unicode.IsDigit(r)) {
			return false
		}
	}
	return name != ""
}
