package syntax

import (
	"strconv"

	"github.com/hkc/hkc/irdefs/ast"
)

// declaration parses a declaration and adds it to the file.
func (p *parser) declaration() {
	start, runes := p.pos(), p.runes()
	var n *ast.Node
	switch static := p.accept(tStatic); {
	case p.accept(tFunction) || p.accept(tFn):
		n = p.function(static, p.applyRunes(runes, onFunction))
	case p.accept(tBox):
		p.applyRunes(runes, onBox)
		n = p.box(static)
	case static:
		p.unexpected("'box' or 'function'")
	case p.accept(tFlow):
		p.applyRunes(runes, onBox)
		n = p.box(true)
	case p.accept(tEnum):
		p.applyRunes(runes, onBox)
		n = p.enum()
	case p.accept(tInterface):
		p.applyRunes(runes, onBox)
		n = p.interfaceBox()
	case len(runes) == 0 && p.tok.kind == tGlobal:
		n = p.global()
		p.push(n)
	default:
		p.unexpected("a box, an enum or a function after the rune")
	}
	p.file.Decls = append(p.file.Decls, p.span(start, n))
}

func (p *parser) global() *ast.Node {
	if p.nesting > 0 {
		p.fail("a global is declared at the top level", "")
	}
	p.advance()
	pos, name := p.pos(), p.expect(tIdent, "a variable name")
	p.expect(tAssign, "'='")
	return p.node(ast.Global, pos, name, p.expression())
}

func (p *parser) function(static bool, flags ast.Flags) *ast.Node {
	pos, name := p.pos(), p.expect(tIdent, "a function name")
	if static && p.accept(tDot) {
		n := p.node(ast.Box, pos, name, p.method(flags))
		n.Flags = Bare
		return n
	}
	n := p.node(ast.Function, pos, name, p.params(), p.handlers(p.block()))
	n.Flags = flags
	return n
}

func (p *parser) params() *ast.Node {
	pos, mark := p.pos(), p.mark()
	p.expect(tLParen, "'('")
	for !p.accept(tRParen) {
		p.tok.begins = Element
		param := p.node(ast.Name, p.pos(), Unnamed)
		if p.tok.kind == tIdent { // a keyword counts, but cannot be read
			param.Name = p.text()
		}
		p.word("a parameter name")
		p.annotation()
		p.push(p.span(param.Pos, param))
		if p.tok.kind == tAssign {
			p.fail("a parameter takes no default value", "")
		}
		if p.tok.kind != tRParen {
			p.expect(tComma, "',' or ')'")
		}
	}
	p.annotation()
	return p.collect(ast.Params, pos, "", mark)
}

// annotation parses `: type`, and reports whether it was there.
func (p *parser) annotation() bool {
	if !p.accept(tColon) {
		return false
	}
	p.annotatedType(Type)
	return true
}

func (p *parser) annotatedType(kind AnnotationKind) {
	start := p.pos()
	p.typeName()
	p.annotate(kind, start)
}

// typeParameters parses any `<A, B>` that is not part of a type.
func (p *parser) typeParameters() {
	start := p.pos()
	p.typeArguments()
	p.annotate(TypeArguments, start)
}

// typeName skips a type. Nothing checks types, so the tree holds none.
func (p *parser) typeName() {
	for ok := true; ok; ok = p.accept(tDot) {
		if !p.accept(tNull) {
			p.expect(tIdent, "a type")
		}
	}
	p.typeArguments()
	for p.accept(tLBracket) {
		p.expect(tRBracket, "']'")
	}
}

func (p *parser) typeArguments() {
	if !p.accept(tLt) {
		return
	}
	outer := p.enter(p.bracket)
	for ok := true; ok; ok = p.accept(tComma) {
		p.typeName()
	}
	if p.tok.kind == tShr || p.tok.kind == tGe { // take only the first character
		p.tok.kind, p.lexer.offset = tGt, p.tok.start+1
	}
	p.expect(tGt, "'>'")
	p.context = outer
}

func (p *parser) enum() *ast.Node {
	pos, name, mark := p.pos(), p.expect(tIdent, "the name of the enum"), p.mark()
	p.typeParameters()
	p.braced(func(p *parser) {
		if p.tok.begins = Alternative; !p.accept(tSemicolon) {
			p.push(p.variant())
			p.accept(tComma)
		}
	})
	return p.collect(ast.Enum, pos, name, mark)
}

func (p *parser) variant() *ast.Node {
	pos, name, mark := p.pos(), p.expect(tIdent, "a variant name"), p.mark()
	switch p.tok.kind {
	case tLParen:
		p.list(tRParen, func() {
			pos := p.pos()
			p.annotatedType(Type)
			p.push(p.node(ast.FieldDecl, pos, strconv.Itoa(len(p.pending)-mark)))
		})
	case tLBrace:
		p.list(tRBrace, func() {
			pos, field := p.pos(), p.expect(tIdent, "a field name")
			if !p.annotation() {
				p.unexpected("':' and a type")
			}
			p.push(p.node(ast.FieldDecl, pos, field))
		})
	}
	return p.collect(ast.Variant, pos, name, mark)
}

// interfaceBox parses what follows `interface`.
func (p *parser) interfaceBox() *ast.Node {
	p.expect(tBox, "'box'")
	pos, name, mark := p.pos(), p.expect(tIdent, "the name of the interface"), p.mark()
	p.typeParameters()
	p.braced(func(p *parser) {
		if p.tok.begins = Member; !p.accept(tSemicolon) {
			p.applyRunes(p.runes(), onInstanceMethod)
			pos, name := p.pos(), p.word("a method name")
			p.push(p.node(ast.Method, pos, name, p.params()))
		}
	})
	return p.collect(Interface, pos, name, mark)
}
