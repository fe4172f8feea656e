package syntax

import (
	"slices"
	"strings"

	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/irdefs/source"
)

// A Range is the text from Start up to End.
type Range struct{ Start, End source.Pos }

// Contains reports whether pos is in r or at its end, where a cursor may stand.
func (r Range) Contains(pos source.Pos) bool { return r.Start <= pos && pos <= r.End }

// A Layout is how a file was written: all that a formatter or an editor needs
// besides the tree.
type Layout struct {
	// Tokens holds the tokens and the comments in order. Only white space lies
	// between them, even in a file with errors.
	Tokens []Token

	// Annotations holds, in order, what the tree leaves out because it has no
	// effect on a run. Each lies within the range of the node that it annotates.
	Annotations []Annotation

	ranges   []Range             // by [ID]
	literals map[*ast.Node]Range // of the nodes without one
}

// A Token is a word, a literal, an operator or a comment.
type Token struct {
	Class  TokenClass
	Begins Item // the item whose first token it is, if any
	Range
}

// An Item is one of the things that a pair of brackets, or a file, lists. It ends
// where the next begins, or at the closing bracket.
type Item uint8

// The kinds of item.
const (
	NoItem      Item = iota
	Statement        // also a declaration or an import
	Member           // of a box or an interface
	Alternative      // an arm of a match, or a variant of an enum
	Element          // of any other list, such as an argument or a parameter
)

// A TokenClass is a kind of [Token].
type TokenClass uint8

// The classes of token.
const (
	Invalid TokenClass = iota // also the text that was left unread after an error
	Comment
	Keyword
	Identifier // also a keyword that names a member or a parameter
	Number
	String
	Operator     // or punctuation
	ImportTarget // the name or path after `using`, if it has no quotes
)

// An Annotation is a piece of a declaration that does not affect a run.
type Annotation struct {
	Kind AnnotationKind
	Range
}

// An AnnotationKind is a kind of [Annotation].
type AnnotationKind uint8

// The kinds of annotation.
const (
	Type          AnnotationKind = iota // of a parameter, result, field, payload or `catch`, without the colon
	TypeArguments                       // `<A, B>` after the name in a declaration or a `new`
	Implements                          // one interface that a box lists
	Rune                                // such as `@rune Hint(inline)`
)

// Range returns the text of a node, with any parentheses around it and any runes
// before it. A node that the parser supplied, such as the null of a bare
// `return`, has an empty range.
func (l *Layout) Range(n *ast.Node) Range {
	if id := ID(n); id > 0 {
		return l.ranges[id]
	}
	return l.literals[n]
}

func (l *Layout) setRange(n *ast.Node, r Range) {
	if id := ID(n); id > 0 {
		l.ranges[id] = r
	} else {
		l.literals[n] = r
	}
}

// newLayout makes room for what a text of some size usually holds.
func newLayout(size int) *Layout {
	return &Layout{Tokens: make([]Token, 0, size/5), ranges: make([]Range, 1, 1+size/10), literals: map[*ast.Node]Range{}}
}

// Path returns the nodes whose range contains pos, from a declaration or the
// script down to the innermost. It needs the layout.
func (f *File) Path(pos source.Pos) (path []*ast.Node) {
	// A declaration that is nested in another precedes it in Decls.
	for nodes := append(slices.Clip(f.Decls), f.Script); ; nodes = path[len(path)-1].Kids {
		var found *ast.Node
		for _, n := range nodes {
			r := f.Layout.Range(n)
			if r.Start < r.End && r.Contains(pos) && (found == nil || f.Layout.Range(found).End == pos && r.Start == pos) {
				found = n
			}
		}
		if found == nil {
			return path
		}
		path = append(path, found)
	}
}

func classOf(k kind) TokenClass {
	switch {
	case k == tIdent || k == tSelf:
		return Identifier
	case k.isWord():
		return Keyword
	case k == tInt || k == tFloat:
		return Number
	case k == tString:
		return String
	case k == tTarget:
		return ImportTarget
	case k >= tPipe:
		return Operator
	}
	return Invalid
}

func (p *parser) at(offset int) source.Pos { return p.base + source.Pos(offset) }

// keepToken records the text from start to end, unless it is empty.
func (p *parser) keepToken(class TokenClass, begins Item, start, end int) {
	if l := p.file.Layout; l != nil && start < end {
		l.Tokens = append(l.Tokens, Token{class, begins, Range{p.at(start), p.at(end)}})
	}
}

// keepComments records the comments between the last token and the current one.
func (p *parser) keepComments() {
	gap := lexer{text: p.lexer.text[:p.tok.start], offset: p.lastEnd}
	for {
		skip := strings.IndexAny(gap.text[gap.offset:], "#/")
		if skip < 0 {
			return
		}
		start := gap.offset + skip
		gap.offset = start
		gap.skipComment()
		p.keepToken(Comment, NoItem, start, gap.offset)
	}
}

// forgetFrom drops what was recorded from an offset on, which will be read again.
func (p *parser) forgetFrom(offset int) {
	l := p.file.Layout
	if l == nil {
		return
	}
	for len(l.Tokens) > 0 && l.Tokens[len(l.Tokens)-1].Start >= p.at(offset) {
		l.Tokens = l.Tokens[:len(l.Tokens)-1]
	}
}

// annotate records the text from start to the last token as an annotation.
func (p *parser) annotate(kind AnnotationKind, start source.Pos) {
	if l := p.file.Layout; l != nil && start < p.at(p.lastEnd) {
		l.Annotations = append(l.Annotations, Annotation{kind, Range{start, p.at(p.lastEnd)}})
	}
}

// span widens the range of n to cover the text from start to the last token.
func (p *parser) span(start source.Pos, n *ast.Node) *ast.Node {
	if l := p.file.Layout; l != nil {
		l.widen(n, Range{start, max(start, p.at(p.lastEnd))})
	}
	return n
}

func (l *Layout) widen(n *ast.Node, r Range) {
	if old := l.Range(n); old != (Range{}) {
		r = Range{min(old.Start, r.Start), max(old.End, r.End)}
	}
	l.setRange(n, r)
}

// keepRange gives a new node the range from its position or its first child,
// whichever comes first, to the last token.
func (p *parser) keepRange(n *ast.Node) {
	l := p.file.Layout
	l.ranges = append(l.ranges, Range{})
	p.span(n.Pos, n)
	for _, kid := range n.Kids {
		if r := l.Range(kid); r.Start < r.End {
			l.widen(n, r)
		}
	}
}

// supplied empties the range of a node that stands for no text.
func (p *parser) supplied(n *ast.Node) *ast.Node {
	if l := p.file.Layout; l != nil {
		l.setRange(n, Range{p.at(p.lastEnd), p.at(p.lastEnd)})
	}
	return n
}
