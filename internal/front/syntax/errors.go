package syntax

import (
	"fmt"
	"unicode/utf8"

	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/irdefs/source"
)

// maxErrors is the number of syntax errors after which a file is given up.
const maxErrors = 50

// abandonItem is what the parser panics with, once it has reported why, to leave
// the statement or member that it is in.
type abandonItem struct{}

// report records an error after which parsing can go on as if nothing happened.
func (p *parser) report(pos source.Pos, message, hint string) {
	offset := int(pos - p.base)
	if offset == p.lastError || p.stopped {
		return
	}
	p.lastError = offset
	if len(p.errors) == 0 {
		p.file.Unfinished = p.tok.kind == tEOF || p.tok.kind == tOpenString || p.tok.kind == tOpenComment
	}
	p.errors = append(p.errors, source.Diagnostic{Position: p.files.Position(pos), Message: message, Hint: hint})
	if len(p.errors) == maxErrors {
		p.errors = append(p.errors, p.files.Errorf(pos, "too many errors; the rest of the file was not read"))
		p.stop()
		panic(abandonItem{})
	}
}

// stop skips the rest of the file. The constructs that are open then end as if
// they had been closed, so the tree keeps all that came before.
func (p *parser) stop() {
	end := len(p.lexer.text)
	if p.tok.kind != tEOF {
		p.keepToken(Invalid, NoItem, p.tok.start, end)
		p.lastEnd = end
	}
	p.stopped, p.lexer.offset, p.tok = true, end, token{kind: tEOF, start: end, end: end}
}

// fail reports an error at the current token and abandons the current item.
func (p *parser) fail(message, hint string) {
	p.report(p.pos(), message, hint)
	panic(abandonItem{})
}

// failShort is fail for an item that stops short. It points to where it stops.
func (p *parser) failShort(message, hint string) {
	p.report(p.at(p.lastEnd), message, hint)
	panic(abandonItem{})
}

// giveUp reports an error after which the rest of the file cannot be read.
func (p *parser) giveUp(pos source.Pos, message string) {
	p.report(pos, message, "")
	p.stop()
	panic(abandonItem{})
}

// unexpected fails because the current token is not what was wanted.
func (p *parser) unexpected(want string) {
	found, hint := "'"+p.text()+"'", ""
	switch k := p.tok.kind; {
	case k == tOpenString:
		p.giveUp(p.pos(), "this string is never closed")
	case k == tOpenComment:
		p.giveUp(p.pos(), "this comment is never closed")
	case k == tSelf:
		p.fail("'self' is not allowed", "the current instance is 'me'")
	case k == tIllegal:
		r, _ := utf8.DecodeRuneInString(p.text())
		p.fail(fmt.Sprintf("unexpected character %q (%U)", r, r), "")
	case k == tEOF:
		found = "the end of the file"
	case k == tString:
		found = "a string"
	case k == tAssign && want == "'{'":
		hint = "to compare, write '=='"
	case k == tColon && p.tok.start == p.itemStart:
		hint = "a '?' that ends a line is the postfix operator; in a ternary, move it to the next line"
	case k > tIdent:
		found = "the keyword " + found
	}
	message := "expected " + want + ", found " + found
	if k := p.tok.kind; k == tEOF || p.tok.newline && p.tok.start != p.itemStart && (k == tRBrace || beginsStatement(k)) {
		p.failShort(message, hint)
	}
	p.fail(message, hint)
}

// unclosed reports that the bracket open has no partner.
func (p *parser) unclosed(open token) {
	if p.report(p.at(open.start), "this '"+p.textOf(open)+"' is never closed", ""); p.tok.kind == tEOF {
		p.stop()
	}
}

// attempt parses one statement or member. If that fails, it skips to the next,
// and leaves an Error in its place.
func (p *parser) attempt(item func(*parser)) {
	first, outer, pending, chain := p.tok, p.context, len(p.pending), p.chain
	defer func() {
		if r := recover(); r != nil {
			if r != (abandonItem{}) {
				panic(r)
			}
			p.context, p.pending, p.chain = outer, p.pending[:pending], chain
			if !p.stopped {
				p.skipItem(first)
			}
			p.push(p.errorNode(first))
		}
	}()
	p.itemStart = first.start
	if item(p); p.file.Layout != nil && len(p.pending) == pending+1 {
		p.span(p.at(first.start), p.pending[pending])
	}
}

// errorNode returns the node for a failed item, which has been skipped. A failed
// `local x` still declares x, so that its uses resolve.
func (p *parser) errorNode(first token) *ast.Node {
	ahead := lexer{p.lexer.text, first.end}
	name := ahead.scan()
	if first.kind != tLocal || name.kind != tIdent || name.end > p.lastEnd {
		return p.node(Error, p.at(first.start), "")
	}
	binder := p.node(ast.Name, p.at(name.start), p.textOf(name))
	if l := p.file.Layout; l != nil {
		l.setRange(binder, Range{p.at(name.start), p.at(name.end)})
	}
	return p.span(p.at(first.start), p.node(ast.Local, binder.Pos, "", binder, p.node(Error, p.at(name.end), "")))
}

// skipItem reads a failed item again from its first token, to balance its
// brackets, and stops after the fault where another item is likely to begin.
func (p *parser) skipItem(first token) {
	fault := p.tok.start
	p.forgetFrom(first.start)
	p.tok, p.lexer.offset = first, first.end
	braces, parens := 0, 0
	for {
		last := p.tok.kind
		switch last {
		case tLBrace, tMapOpen:
			braces++
		case tRBrace:
			braces = max(braces-1, 0)
		case tLParen, tLBracket:
			parens++
		case tRParen, tRBracket:
			parens--
		}
		p.advance()
		k := p.tok.kind
		if k == tEOF {
			p.stop()
			return
		}
		if p.tok.start < fault || braces > 0 {
			continue
		}
		fresh := (p.tok.newline || last == tSemicolon) && !continuesStatement(k)
		if k == tRBrace || fresh && (parens <= 0 || last == tRBrace || beginsStatement(k)) {
			return
		}
	}
}

// beginsStatement reports whether a token can only be the first of a statement.
func beginsStatement(k kind) bool {
	switch k {
	case tLocal, tIf, tLoop, tWhile, tFor, tReturn, tBreak, tContinue, tTry, tSemicolon:
		return true
	}
	return false
}

func continuesStatement(k kind) bool {
	switch k {
	case tElse, tCatch, tCleanup, tDot, tOptional, tPipe, tQuestion, tColon, tLBrace:
		return true
	}
	return precedence(k) > 0
}
