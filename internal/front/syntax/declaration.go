package syntax

import (
	"strconv"

	"github.com/hkc/hkc/irdefs/ast"
)

// declaration parses a declaration and adds it to the file.
func (p *parser) declaration() {
	runes := p.runes()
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
		p.interfaceBox()
		return
	case len(runes) == 0 && p.tok.kind == tGlobal:
		n = p.global()
	default:
		p.unexpected("a box, an enum or a function after the rune")
	}
	p.file.Decls = append(p.file.Decls, n)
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
		param := p.node(ast.Name, p.pos(), Unnamed)
		if p.tok.kind == tIdent { // a keyword counts, but cannot be read
			param.Name = p.text()
		}
		p.word("a parameter name")
		p.push(param)
		p.annotation()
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

// annotation skips `: type`, and reports whether it was there.
func (p *parser) annotation() bool {
	if !p.accept(tColon) {
		return false
	}
	p.typeName()
	return true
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
	p.typeArguments()
	p.braced(func(p *parser) {
		if !p.accept(tSemicolon) {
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
			p.push(p.node(ast.FieldDecl, p.pos(), strconv.Itoa(len(p.pending)-mark)))
			p.typeName()
		})
	case tLBrace:
		p.list(tRBrace, func() {
			pos, field := p.pos(), p.expect(tIdent, "a field name")
			p.push(p.node(ast.FieldDecl, pos, field))
			if !p.annotation() {
				p.unexpected("':' and a type")
			}
		})
	}
	return p.collect(ast.Variant, pos, name, mark)
}

// interfaceBox skips an interface, since nothing checks conformance.
func (p *parser) interfaceBox() {
	p.expect(tBox, "'box'")
	p.expect(tIdent, "the name of the interface")
	p.typeArguments()
	p.braced(func(p *parser) {
		if !p.accept(tSemicolon) {
			p.applyRunes(p.runes(), onInstanceMethod)
			p.word("a method name")
			p.params()
		}
	})
}
