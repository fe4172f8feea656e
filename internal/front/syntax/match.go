package syntax

import (
	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/irdefs/source"
)

func (p *parser) match() *ast.Node {
	pos, outer, chain := p.pos(), p.enter(p.bracket), p.beginChain()
	p.advance()
	mark := p.mark(p.expression())
	if p.tok.kind != tLBrace {
		p.unexpected("'{'")
	}
	hasFallback := false
	p.list(tRBrace, func() {
		p.bracket, p.tok.begins = tMatch, Alternative
		arm := p.arm()
		if p.push(arm); arm.Pattern().Form == ast.Wildcard {
			if hasFallback {
				p.report(arm.Pos, "this match already has a '_' arm", "")
			}
			hasFallback = true
		}
		p.accept(tSemicolon)
		p.extendChain()
	})
	p.context = outer
	p.endChain(chain)
	return p.collect(ast.Match, pos, "", mark)
}

func (p *parser) arm() *ast.Node {
	pos, pattern := p.pos(), p.pattern()
	if p.tok.kind == tIf && pattern.Form == ast.Wildcard {
		p.fail("the '_' arm takes no guard", "")
	}
	guard := p.supplied(p.boolean(source.NoPos, true))
	if p.accept(tIf) {
		guard = p.expression()
	}
	p.expect(tArrow, "'=>'")
	if p.tok.kind == tLBrace {
		return p.node(ast.Arm, pos, "", pattern, guard, Valued(p.block()))
	}
	return p.node(ast.Arm, pos, "", pattern, guard, p.expression())
}

func (p *parser) pattern() *ast.Node {
	pos, mark := p.pos(), p.mark()
	if p.tok.kind != tIdent {
		for ok := true; ok; ok = p.accept(tBar) {
			p.push(p.patternLiteral())
		}
		return p.collect(ast.Literals, pos, "", mark)
	}
	name := p.expect(tIdent, "a pattern")
	switch {
	case name == "_":
		return p.node(ast.Wildcard, pos, "")
	case p.tok.kind == tScope:
		p.fail("a pattern names the variant alone", "remove '"+name+"::'")
	case p.tok.kind == tLParen:
		p.list(tRParen, func() { p.push(p.patternBinder()) })
		return p.collect(NamedPattern, pos, name, mark)
	case p.tok.kind == tLBrace:
		p.list(tRBrace, func() {
			binder := p.identifier("a field name")
			pos, field := binder.Pos, binder.Name
			if p.accept(tColon) {
				binder = p.patternBinder()
			}
			p.push(p.node(ast.FieldDecl, pos, field, binder))
		})
		return p.collect(RecordPattern, pos, name, mark)
	}
	n := p.node(NamedPattern, pos, name)
	n.Flags = Bare
	return n
}

func (p *parser) patternLiteral() *ast.Node {
	if pos := p.pos(); p.accept(tMinus) {
		if p.tok.kind != tInt && p.tok.kind != tFloat {
			p.unexpected("a number")
		}
		return p.negate(p.node(ast.Unary, pos, "neg", p.literal("a number")))
	}
	return p.literal("a pattern")
}

func (p *parser) patternBinder() *ast.Node {
	n := p.identifier("a variable name")
	if n.Name == "_" {
		n.Name = Unnamed
	}
	return n
}

// atNegativePattern reports whether a minus that begins a line begins the next
// arm of a match, as it may when no comma ends the arm before.
func (p *parser) atNegativePattern() bool {
	if p.bracket != tMatch || p.tok.kind != tMinus || !p.tok.newline {
		return false
	}
	number, next := p.peek(1).kind, p.peek(2).kind
	return (number == tInt || number == tFloat) && (next == tArrow || next == tBar || next == tIf)
}
