package op

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/hkc/hkc/irdefs/source"
)

type tokenKind uint8

const (
	endToken     tokenKind = iota
	newlineToken           // one for any run of line ends, blank lines and comments
	wordToken              // a keyword, a label, a number or one mark of punctuation
	varToken               // %sum.3, without the %
	symbolToken            // @name, without the @ and any quotes
	stringToken            // without its quotes
)

type token struct {
	kind tokenKind
	pos  source.Pos
	text string
}

func (t token) String() string {
	switch t.kind {
	case endToken:
		return "the end of the file"
	case newlineToken:
		return "the end of the line"
	}
	return fmt.Sprintf("`%s%s`", [...]string{varToken: "%", symbolToken: "@", stringToken: ""}[t.kind], t.text)
}

// scan splits the whole file into tokens.
func (p *Parser) scan(file *source.File) {
	rest := file.Text
	take := func(skip int, in func(rune) bool) (text string) {
		after := strings.TrimLeftFunc(rest[skip:], in)
		text, rest = rest[skip:len(rest)-len(after)], after
		return text
	}
	inLine := false
	for {
		rest = strings.TrimLeft(rest, " \t\r")
		t := token{pos: file.Pos(len(file.Text) - len(rest))}
		first, size := utf8.DecodeRuneInString(rest)
		switch {
		case rest == "":
			if inLine {
				p.tokens = append(p.tokens, token{newlineToken, t.pos, ""})
			}
			p.tokens = append(p.tokens, t)
			return
		case strings.HasPrefix(rest, "//"):
			take(0, func(r rune) bool { return r != '\n' })
			continue
		case first == '\n':
			if rest = rest[1:]; !inLine {
				continue
			}
			t.kind = newlineToken
		case first == '"':
			t.kind = stringToken
			t.text, rest = p.unquote(t.pos, rest)
		case strings.HasPrefix(rest, `@"`):
			t.kind = symbolToken
			t.text, rest = p.unquote(t.pos, rest[1:])
		case first == '@':
			t.kind, t.text = symbolToken, take(1, inSymbol)
		case first == '%':
			t.kind, t.text = varToken, take(1, inWord)
		case inWord(first) || first == '-' || first == '+':
			t.kind, t.text = wordToken, take(0, func(r rune) bool { return inWord(r) || r == '-' || r == '+' })
		default:
			t.kind, t.text, rest = wordToken, rest[:size], rest[size:]
		}
		p.tokens, inLine = append(p.tokens, t), t.kind != newlineToken
	}
}

func (p *Parser) unquote(pos source.Pos, text string) (content, rest string) {
	quoted, err := strconv.QuotedPrefix(text)
	if err == nil {
		content, err = strconv.Unquote(quoted)
	}
	if err != nil {
		p.FailAt(pos, "this string has a bad escape or no closing quote")
	}
	return content, text[len(quoted):]
}

// A Parser reads IR text. An IR supplies the reading of a function's body,
// written with these methods. The first fault ends the parse.
type Parser struct {
	Func *Func // the function being read

	decls  *Decls
	tokens []token
	next   int
	named  map[string]Value // the variables of Func that are written without a number
	typed  map[Value]uint8
	spare  int // how many more variables the file may number
}

// FailAt ends the parse with a message.
func (p *Parser) FailAt(pos source.Pos, format string, args ...any) {
	panic(source.Diagnostics{p.decls.Files.Errorf(pos, format, args...)})
}

// Expected ends the parse, saying what should have come next.
func (p *Parser) Expected(what string) {
	p.FailAt(p.Pos(), "expected %s, found %s", what, p.tokens[p.next])
}

// Pos returns the position of the next token.
func (p *Parser) Pos() source.Pos { return p.tokens[p.next].pos }

// Peek reports whether the token so many places ahead is the given word or mark.
func (p *Parser) Peek(ahead int, text string) bool {
	t := p.tokens[min(p.next+ahead, len(p.tokens)-1)]
	return t.kind == wordToken && t.text == text
}

// Accept skips the given word or mark if it comes next.
func (p *Parser) Accept(text string) bool {
	found := p.Peek(0, text)
	if found {
		p.next++
	}
	return found
}

// Expect skips the given word or mark, which must come next.
func (p *Parser) Expect(text string) {
	if !p.Accept(text) {
		p.Expected("`" + text + "`")
	}
}

func (p *Parser) at(kind tokenKind) bool { return p.tokens[p.next].kind == kind }

func (p *Parser) take(kind tokenKind, what string) string {
	if !p.at(kind) {
		p.Expected(what)
	}
	p.next++
	return p.tokens[p.next-1].text
}

// EndLine skips the end of the line.
func (p *Parser) EndLine() { p.take(newlineToken, "the end of the line") }

// Open skips the brace that ends a line.
func (p *Parser) Open() {
	p.Expect("{")
	p.EndLine()
}

// Label reads the name of a block, a region or a continuation.
func (p *Parser) Label() string {
	if first, _ := utf8.DecodeRuneInString(p.tokens[p.next].text); !inWord(first) {
		p.Expected("a label")
	}
	return p.take(wordToken, "a label")
}

// List reads `(item, item)` if a parenthesis comes next.
func (p *Parser) List(item func()) {
	if !p.Accept("(") || p.Accept(")") {
		return
	}
	for item(); p.Accept(","); {
		item()
	}
	p.Expect(")")
}

// AtLineEnd reports whether the line has no more tokens.
func (p *Parser) AtLineEnd() bool { return p.at(newlineToken) }

// AtVar reports whether a variable comes next.
func (p *Parser) AtVar() bool { return p.at(varToken) }

// AtSymbol reports whether a name such as @main comes next.
func (p *Parser) AtSymbol() bool { return p.at(symbolToken) }

// NextWord returns the keyword, label, number or mark that comes next, or "".
func (p *Parser) NextWord() string { return word(p.at(wordToken), p.tokens[p.next].text) }
