package syntax

import (
	"fmt"

	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/irdefs/source"
)

type parser struct {
	lexer lexer // just past tok
	tok   token
	files *source.Set
	base  source.Pos
	file  File

	errors    source.Diagnostics
	stopped   bool // the rest of the file is skipped, and no more is reported
	lastError int  // the offset of the latest
	itemStart int  // of the latest statement or member
	lastEnd   int  // of the token before tok

	context

	// chain is the length of the longest chain in what the innermost open
	// chain has parsed so far.
	chain int

	pending []*ast.Node // children of the nodes being parsed, innermost last
	nodes   slab[ast.Node]
	kids    slab[*ast.Node]
}

// context is what the enclosing constructs say about the current token.
type context struct {
	nesting int
	bracket kind // the innermost open one; tMatch for the braces of a match
}

func (p *parser) advance() {
	if p.file.Layout != nil {
		p.keepToken(classOf(p.tok.kind), p.tok.begins, p.tok.start, p.lexer.offset)
	}
	p.lastEnd = p.lexer.offset
	if p.tok = p.lexer.scan(); p.file.Layout != nil {
		p.keepComments()
	}
}

// peek returns the token that is distance after the current one.
func (p *parser) peek(distance int) token {
	ahead, tok := p.lexer, p.tok
	for range distance {
		tok = ahead.scan()
	}
	return tok
}

func (p *parser) pos() source.Pos       { return p.at(p.tok.start) }
func (p *parser) text() string          { return p.textOf(p.tok) }
func (p *parser) textOf(t token) string { return p.lexer.text[t.start:t.end] }

// atWord reports whether the current token is a word that isn't reserved.
func (p *parser) atWord(word string) bool { return p.tok.kind == tIdent && p.text() == word }

func (p *parser) accept(k kind) bool {
	if p.tok.kind != k {
		return false
	}
	p.advance()
	return true
}

// expect consumes a token and returns its text. What describes it in an error.
func (p *parser) expect(k kind, what string) string {
	text := p.text()
	if !p.accept(k) {
		p.unexpected(what)
	}
	return text
}

// word consumes an identifier or a keyword.
func (p *parser) word(what string) string {
	if !p.tok.kind.isWord() {
		p.unexpected(what)
	}
	p.tok.kind = tIdent
	return p.expect(tIdent, what)
}

// enter begins a nested construct. The caller restores the returned context.
func (p *parser) enter(bracket kind) context {
	outer := p.context
	p.context = context{outer.nesting + 1, bracket}
	if outer.nesting >= MaxNesting {
		p.giveUp(p.pos(), fmt.Sprintf("the code is nested more than %d levels deep", MaxNesting))
	}
	return outer
}

// beginChain starts to measure a chain. Its result goes to endChain.
func (p *parser) beginChain() (outer int) {
	outer, p.chain = p.chain, 0
	return outer
}

func (p *parser) extendChain() {
	if p.chain++; p.chain > MaxChain {
		p.giveUp(p.pos(), fmt.Sprintf("this chain has more than %d links", MaxChain))
	}
}

func (p *parser) endChain(outer int) { p.chain = max(p.chain, outer) }

// list parses the items between an opening bracket, which is the current
// token, and the closing one. Commas are optional.
func (p *parser) list(closing kind, item func()) {
	open := p.tok
	outer := p.enter(open.kind)
	p.advance()
	for !p.accept(closing) {
		if p.tok.kind == tEOF || p.tok.kind == tRBrace || closing != tRBrace && beginsStatement(p.tok.kind) {
			p.unclosed(open)
			panic(abandonItem{})
		}
		p.tok.begins = Element
		item()
		p.accept(tComma)
	}
	p.context = outer
}

// A slab hands out values from ever larger chunks, which costs far less than an
// allocation for each.
type slab[T any] struct {
	free []T
	size int
}

// take returns n zero values, with no capacity to spare.
func (s *slab[T]) take(n int) []T {
	if n > len(s.free) {
		s.size = min(2*s.size+32, 2048)
		s.free = make([]T, max(n, s.size))
	}
	taken := s.free[:n:n]
	s.free = s.free[n:]
	return taken
}

func (p *parser) node(form ast.Form, pos source.Pos, name string, kids ...*ast.Node) *ast.Node {
	n := &p.nodes.take(1)[0]
	n.Form, n.Pos, n.Name, n.Int = form, pos, name, int64(p.file.NumIDs)
	p.file.NumIDs++
	if len(kids) > 0 {
		n.Kids = p.kids.take(len(kids))
		copy(n.Kids, kids)
	}
	if p.file.Layout != nil {
		p.keepRange(n)
	}
	return n
}

func (p *parser) boolean(pos source.Pos, value bool) *ast.Node {
	n := p.node(ast.Bool, pos, "")
	if n.Int = 0; value {
		n.Int = 1
	}
	return n
}

// mark begins a node with any number of children, and pushes the first ones.
func (p *parser) mark(kids ...*ast.Node) int {
	p.pending = append(p.pending, kids...)
	return len(p.pending) - len(kids)
}

func (p *parser) push(kid *ast.Node) { p.pending = append(p.pending, kid) }

// collect makes a node of the children pushed since mark.
func (p *parser) collect(form ast.Form, pos source.Pos, name string, mark int) *ast.Node {
	n := p.node(form, pos, name, p.pending[mark:]...)
	p.pending = p.pending[:mark]
	return n
}

// identifier consumes an identifier as a Name node.
func (p *parser) identifier(what string) *ast.Node {
	pos := p.pos()
	return p.node(ast.Name, pos, p.expect(tIdent, what))
}
