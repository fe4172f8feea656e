package syntax

import (
	"fmt"
	"unicode/utf8"

	"github.com/hkc/hkc/irdefs/source"
)

// maxErrors is the number of syntax errors after which a file is given up.
const maxErrors = 50

// The parser unwinds by panicking with one of these, after it has reported why.
type (
	abandonItem struct{}
	abandonFile struct{}
)

// report records an error after which parsing can go on as if nothing happened.
func (p *parser) report(pos source.Pos, message, hint string) {
	offset := int(pos - p.base)
	if offset == p.lastError {
		return
	}
	p.lastError = offset
	p.errors = append(p.errors, source.Diagnostic{Position: p.files.Position(pos), Message: message, Hint: hint})
	if len(p.errors) == maxErrors {
		p.errors = append(p.errors, p.files.Errorf(pos, "too many errors; the rest of the file was not read"))
		panic(abandonFile{})
	}
}

// fail reports an error at the current token and abandons the current item.
func (p *parser) fail(message, hint string) {
	p.report(p.pos(), message, hint)
	panic(abandonItem{})
}

// failShort is fail for an item that stops short. It points to where it stops.
func (p *parser) failShort(message, hint string) {
	p.report(p.base+source.Pos(p.lastEnd), message, hint)
	panic(abandonItem{})
}

func (p *parser) giveUp(pos source.Pos, message string) {
	p.report(pos, message, "")
	panic(abandonFile{})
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

// unclosed fails because the bracket open has no partner.
func (p *parser) unclosed(open token) {
	pos, message := p.base+source.Pos(open.start), "this '"+p.textOf(open)+"' is never closed"
	if p.tok.kind == tEOF {
		p.giveUp(pos, message)
	}
	p.report(pos, message, "")
	panic(abandonItem{})
}

// attempt parses one statement or member. If that fails, it skips to the next.
func (p *parser) attempt(item func(*parser)) {
	first, outer, pending, chain := p.tok, p.context, len(p.pending), p.chain
	defer func() {
		if r := recover(); r != nil {
			if r != (abandonItem{}) {
				panic(r)
			}
			p.context, p.pending, p.chain = outer, p.pending[:pending], chain
			p.skipItem(first)
		}
	}()
	p.itemStart = first.start
	item(p)
}

// skipItem reads a failed item again from its first token, to balance its
// brackets, and stops after the fault where another item is likely to begin.
func (p *parser) skipItem(first token) {
	fault := p.tok.start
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
			panic(abandonFile{})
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
