package syntax

import (
	"math"
	"strconv"

	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/irdefs/source"
)

const mapHint = `a map is written %{"key" => value}`

func (p *parser) primary() *ast.Node {
	switch pos := p.pos(); p.tok.kind {
	case tIdent:
		name := p.identifier("a name")
		if p.accept(tScope) {
			return p.scoped(name)
		}
		if name.Name == "externcall" && p.tok.kind == tString {
			symbol := p.literal("a symbol").Name
			return p.collect(Extern, pos, symbol, p.arguments())
		}
		return name
	case tMe:
		p.advance()
		return p.node(ast.Me, pos, "")
	case tLParen:
		return p.enclosed(tRParen, "')'", (*parser).setOrExpression)
	case tLBracket:
		mark := p.mark()
		p.list(tRBracket, func() { p.push(p.expression()) })
		return p.collect(ast.ArrayLit, pos, "", mark)
	case tMapOpen:
		return p.mapLiteral()
	case tLBrace:
		return p.blockExpression()
	case tNew:
		return p.construct()
	case tFrom:
		p.advance()
		parent := p.identifier("the name of a parent box")
		p.expect(tDot, "'.'")
		pos, name := p.pos(), p.word("a method name")
		return p.collect(ast.FromCall, pos, name, p.arguments(parent))
	case tFn:
		p.advance()
		params := p.supplied(p.node(ast.Params, pos, ""))
		if p.tok.kind == tLParen {
			params = p.params()
		}
		return p.node(ast.Lambda, pos, "", params, Valued(p.block()))
	case tPrint:
		return p.print()
	case tIf:
		p.fail("'if' is a statement and has no value", "write condition ? a : b")
	}
	return p.literal("an expression")
}

func (p *parser) literal(what string) *ast.Node {
	pos, text := p.pos(), p.text()
	var n *ast.Node
	switch p.tok.kind {
	case tInt, tFloat:
		n = p.number()
	case tString:
		value, lone := unquote(text)
		if n = p.node(ast.String, pos, value); lone > 0 {
			p.report(pos+source.Pos(lone), "this escape is half of a surrogate pair", `write both halves, as in \ud83d\ude00, or the character itself`)
		}
	case tTrue, tFalse:
		n = p.boolean(pos, p.tok.kind == tTrue)
	case tNull:
		n = p.node(ast.Null, pos, "")
	default:
		p.unexpected(what)
	}
	p.advance()
	return p.span(pos, n)
}

func (p *parser) number() *ast.Node {
	n := p.node(ast.Int, p.pos(), "")
	var err error
	switch text := p.text(); {
	case p.tok.kind == tFloat:
		var value float64
		value, err = strconv.ParseFloat(text, 64)
		n.Form, n.Int = ast.Float, int64(math.Float64bits(value))
	case len(text) > 1 && !isDigit(text[1]):
		n.Int, err = strconv.ParseInt(text[len("0x"):], 16, 64)
	default:
		n.Int, err = strconv.ParseInt(text, 10, 64)
	}
	if err != nil {
		p.report(n.Pos, "this number is too large", "")
	}
	if isLetter(p.lexer.at(0)) && p.peek(1).kind == tIdent {
		p.fail("this number runs into a name", "numbers are written as 42, 0xFF, 2.5 or 1e9, with no '_'")
	}
	return n
}

func (p *parser) setOrExpression() *ast.Node {
	n := p.expression()
	if n.Form == ast.Name && p.accept(tAssign) {
		return p.node(ast.Set, n.Pos, "", n, p.expression())
	}
	return n
}

func (p *parser) print() *ast.Node {
	pos := p.pos()
	p.advance()
	n := p.collect(ast.Builtin, pos, "print", p.arguments())
	if len(n.Kids) != 1 {
		p.report(pos, "'print' takes exactly one argument", "")
	}
	return n
}

func (p *parser) mapLiteral() *ast.Node {
	pos, mark := p.pos(), p.mark()
	p.list(tRBrace, func() {
		if p.tok.kind != tString {
			p.unexpected("a string literal as the key")
		}
		p.push(p.literal("a key"))
		if !p.accept(tArrow) {
			p.fail("expected '=>' after the key", mapHint)
		}
		p.push(p.expression())
	})
	return p.collect(ast.MapLit, pos, "", mark)
}

func (p *parser) blockExpression() *ast.Node {
	if p.peek(1).kind == tRBrace || p.peek(2).kind == tColon {
		p.fail("'{' begins a block here, not a map", mapHint)
	}
	errors := len(p.errors)
	n := p.block()
	if len(p.errors) == errors {
		p.requireValue(n)
	}
	return n
}

// requireValue makes a Block a BlockExpr, as it does a block that ends it.
func (p *parser) requireValue(block *ast.Node) {
	if len(block.Kids) > 0 && block.Last().Form == ast.Block {
		p.requireValue(block.Last())
	}
	if !endsInExpression(block) {
		p.report(block.Pos, "a block that is used as a value must end in an expression", "")
	}
	block.Form = BlockExpr
}

func (p *parser) construct() *ast.Node {
	p.advance()
	pos, name := p.pos(), p.boxName()
	p.typeParameters()
	return p.collect(ast.Construct, pos, name, p.arguments())
}

// boxName parses `Name` or `Alias.Name`.
func (p *parser) boxName() string {
	name := p.expect(tIdent, "the name of a box")
	if p.accept(tDot) {
		name += "." + p.expect(tIdent, "the name of a box")
	}
	return name
}

// scoped parses what follows `Owner::`.
func (p *parser) scoped(owner *ast.Node) *ast.Node {
	pos, name := p.pos(), p.word("a variant or method name")
	if p.continuesWith(tLParen) {
		return p.collect(Scoped, pos, name, p.arguments(owner))
	}
	// Any other brace opens the block in `if x == Opt::None { ... }`.
	if p.tok.kind == tLBrace && p.peek(1).kind == tIdent && p.peek(2).kind == tColon {
		mark := p.mark(owner)
		p.list(tRBrace, func() {
			pos, field := p.pos(), p.expect(tIdent, "a field name")
			p.expect(tColon, "':'")
			p.push(p.node(ast.FieldDecl, pos, field, p.expression()))
		})
		return p.collect(ScopedRecord, pos, name, mark)
	}
	n := p.node(Scoped, pos, name, owner)
	n.Flags = Bare
	return n
}
