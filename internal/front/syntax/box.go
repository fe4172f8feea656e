package syntax

import (
	"github.com/hkc/hkc/irdefs/ast"
)

// box parses what follows the keyword.
func (p *parser) box(static bool) *ast.Node {
	pos, name, mark := p.pos(), p.expect(tIdent, "the name of the box"), p.mark()
	p.typeParameters()
	for ok := p.accept(tFrom); ok; ok = p.accept(tComma) {
		pos, parent := p.pos(), p.expect(tIdent, "the name of a parent box")
		p.push(p.node(ast.Parent, pos, parent))
	}
	if p.tok.kind == tInterface || p.atWord("implements") {
		p.advance()
		for ok := true; ok; ok = p.accept(tComma) {
			p.annotatedType(Implements)
		}
	}
	p.braced(func(p *parser) { p.member(static) })
	n := p.collect(ast.Box, pos, name, mark)
	if static {
		n.Flags = ast.Static
	}
	for _, member := range n.Kids {
		if member.Form == ast.Method && member.Name == name {
			p.report(member.Pos, "a method cannot have the name of its box", "the constructor is called 'birth'")
		}
	}
	return n
}

// member parses a member, and pushes the nodes that stand for it.
func (p *parser) member(inStatic bool) {
	p.tok.begins = Member
	if p.accept(tSemicolon) {
		return
	}
	runes, target := p.runes(), onInstanceMethod
	for p.atMethodModifier() {
		inStatic = inStatic || p.tok.kind == tStatic
		p.advance()
	}
	if inStatic {
		target = onFunction
	}
	next := p.peek(1).kind
	if p.tok.kind.isWord() && next == tLParen {
		p.push(p.method(p.applyRunes(runes, target)))
		return
	}
	if len(runes) > 0 {
		p.unexpected("a method after the rune")
	}
	visibility := p.atWord("public") || p.atWord("private")
	var flags ast.Flags
	if p.atWord("public") {
		flags = ast.Public
	}
	switch pos := p.pos(); {
	case p.tok.kind == tStatic && next == tLBrace:
		if !inStatic {
			p.fail("only a static box has a 'static' block", "")
		}
		p.advance()
		p.push(p.node(ast.StaticInit, pos, "", p.block()))
	case p.tok.kind == tLBrace:
		p.bodyFirstProperty(p.block())
	case (visibility || p.tok.kind == tInit) && next == tLBrace:
		p.advance()
		p.list(tRBrace, func() {
			field := p.fieldName(flags)
			p.annotation()
			p.push(p.span(field.Pos, field))
			p.accept(tSemicolon)
		})
	case visibility && (next == tIdent || next == tWeak):
		p.advance()
		if p.peek(1).kind == tLParen {
			p.fail("a method takes no 'public' or 'private'", "")
		}
		p.fieldOrProperty(flags)
	case p.tok.kind == tFunction || p.tok.kind == tFn || p.tok.kind == tLocal:
		p.fail("a member of a box takes no '"+p.text()+"'", "")
	default:
		p.fieldOrProperty(0)
	}
}

// atMethodModifier reports whether the current token is a word that may precede
// the name of a method, and does.
func (p *parser) atMethodModifier() bool {
	return (p.tok.kind == tStatic || p.tok.kind == tOverride || p.atWord("method")) && p.peek(1).kind.isWord()
}

func (p *parser) method(flags ast.Flags) *ast.Node {
	pos, name := p.pos(), p.word("a method name")
	n := p.node(ast.Method, pos, name, p.params(), p.handlers(p.block()))
	n.Flags = flags
	return n
}

func (p *parser) fieldName(flags ast.Flags) *ast.Node {
	start := p.pos()
	if p.accept(tWeak) {
		flags |= ast.Weak
	}
	pos, name := p.pos(), p.expect(tIdent, "a field or a method")
	n := p.span(start, p.node(ast.FieldDecl, pos, name))
	n.Flags = flags
	return n
}

// timing consumes `once` or `birth_once`, if a property's name follows.
func (p *parser) timing() (flags ast.Flags) {
	switch {
	case p.atWord("once"):
		flags = ast.Once
	case p.atWord("birth_once"):
		flags = ast.BirthOnce
	}
	if flags == 0 || p.peek(1).kind != tIdent {
		return 0
	}
	p.advance()
	return flags
}

func (p *parser) fieldOrProperty(flags ast.Flags) {
	timing := p.timing()
	field := p.fieldName(flags)
	typed := p.annotation()
	p.span(field.Pos, field)
	switch {
	case typed && p.accept(tArrow):
		p.property(field, timing, p.expression())
	case typed && p.tok.kind == tLBrace:
		body := p.block()
		if timing == 0 && p.atWord("as") && p.peek(1).kind == tIdent { // the block began the next member
			p.push(field)
			p.bodyFirstProperty(body)
		} else {
			p.property(field, timing, Valued(p.handlers(body)))
		}
	case timing != 0:
		p.unexpected("the type and the body of the property")
	case typed && p.accept(tAssign):
		field.Kids = []*ast.Node{p.expression()}
		p.push(field)
	case p.tok.kind == tAssign:
		p.fail("a field with a value needs a type", "write "+field.Name+": Type = value")
	case p.tok.kind == tComma:
		p.fail("fields are not separated by commas", "write one on each line, or init { a, b }")
	default:
		p.push(field)
	}
}

// bodyFirstProperty parses the rest of `{ body } as name: Type`.
func (p *parser) bodyFirstProperty(body *ast.Node) {
	if !p.atWord("as") {
		p.unexpected("'as' and the name of a property")
	}
	p.advance()
	timing := p.timing()
	name := p.identifier("the name of a property")
	if !p.annotation() {
		p.unexpected("':' and a type")
	}
	p.property(name, timing, Valued(p.handlers(body)))
}

func (p *parser) property(name *ast.Node, timing ast.Flags, body *ast.Node) {
	n := p.node(ast.Property, name.Pos, name.Name, body)
	n.Flags = timing
	p.push(n)
}
