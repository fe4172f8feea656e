package syntax

import (
	"strings"
	"unicode"
)

const usingHint = `write using "path/file.hako" as Name`

// using parses an import line. An unquoted target is not made of tokens: it may
// hold '-' and '/', and runs to the next space.
func (p *parser) using() {
	start := p.pos()
	p.advance()
	if p.tok.newline || p.tok.kind == tEOF || p.tok.kind == tSemicolon {
		p.failShort("'using' needs a module name or a path on its line", usingHint)
	}
	using := Using{Pos: p.pos()}
	if p.tok.kind == tString {
		using.Target = strings.Trim(p.text(), `"'`)
	} else {
		using.Target = bareTarget(p.lexer.text[p.tok.start:])
		p.tok.kind, p.lexer.offset = tTarget, p.tok.start+len(using.Target)
	}
	p.advance()
	if !p.tok.newline && p.atWord("as") {
		p.advance()
		using.Alias = p.expect(tIdent, "an alias")
	}
	if !p.tok.newline && p.tok.kind != tEOF && p.tok.kind != tSemicolon {
		p.unexpected("the end of the 'using' line")
	}
	using.Range = Range{start, p.at(p.lastEnd)}
	p.file.Usings = append(p.file.Usings, using)
}

func bareTarget(text string) string {
	for i, r := range text {
		if unicode.IsSpace(r) || r == ';' || r == '#' || strings.HasPrefix(text[i:], "//") {
			return text[:i]
		}
	}
	return text
}
