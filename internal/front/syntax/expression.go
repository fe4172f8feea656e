package syntax

import (
	"math"

	"github.com/hkc/hkc/irdefs/ast"
)

// The precedence of binary operators, loosest first.
const (
	precCoalesce = iota + 1
	precOr
	precAnd
	precBitOr
	precBitXor
	precBitAnd
	precEquality
	precOrder
	precRange
	precSum
	precShift
	precProduct
)

// precedence returns 0 for a token that is no binary operator.
func precedence(k kind) int {
	switch k {
	case tCoalesce:
		return precCoalesce
	case tOrOr, tOr:
		return precOr
	case tAndAnd, tAnd:
		return precAnd
	case tBar:
		return precBitOr
	case tCaret:
		return precBitXor
	case tAmp:
		return precBitAnd
	case tEq, tNe:
		return precEquality
	case tLt, tLe, tGt, tGe:
		return precOrder
	case tRange:
		return precRange
	case tPlus, tMinus:
		return precSum
	case tShl, tShr:
		return precShift
	case tStar, tSlash, tPercent:
		return precProduct
	}
	return 0
}

// Precedence returns how tightly a binary operator binds: a higher number binds
// more tightly. It is 0 for any other text.
func Precedence(operator string) int {
	l := lexer{text: operator}
	return precedence(l.scanKind())
}

// expression parses a chain of ternaries, any of which may be absent, and the
// pipes that follow the last value.
func (p *parser) expression() *ast.Node {
	outer := p.beginChain()
	n := p.binary(precCoalesce)
	pos, mark := p.pos(), p.mark()
	for p.accept(tQuestion) {
		p.push(n)
		context := p.enter(p.bracket)
		p.push(p.expression())
		p.context = context
		p.expect(tColon, "':'")
		n = p.binary(precCoalesce)
		p.extendChain()
	}
	for p.accept(tPipe) {
		call := p.asCall(p.postfix())
		n = p.node(ast.Pipe, call.Pos, "", n, call)
		p.extendChain()
	}
	if len(p.pending) > mark {
		p.push(n)
		n = p.collect(ast.Ternary, pos, "", mark)
	}
	p.endChain(outer)
	return n
}

// asCall supplies the parentheses that the right side of a pipe may lack.
func (p *parser) asCall(n *ast.Node) *ast.Node {
	switch n.Form {
	case ast.Apply, ast.Invoke, ast.FromCall, ast.Construct, Scoped:
		n.Flags &^= Bare
	case ast.Field:
		n.Form = ast.Invoke
	default:
		return p.node(ast.Apply, n.Pos, "", n)
	}
	return n
}

// binary parses operators that bind at least as tightly as loosest.
func (p *parser) binary(loosest int) *ast.Node {
	outer := p.beginChain()
	n := p.unary()
	for prec := precedence(p.tok.kind); prec >= loosest && !p.atNegativePattern(); prec = precedence(p.tok.kind) {
		switch pos, operator := p.pos(), p.text(); prec {
		case precCoalesce:
			n = p.flatChain(ast.Coalesce, prec, n)
		case precOr:
			n = p.flatChain(ast.Or, prec, n)
		case precAnd:
			n = p.flatChain(ast.And, prec, n)
		case precRange:
			n = p.node(RangeExpr, pos, "", n, p.operandAfter(prec))
		default:
			n = p.node(ast.Binary, pos, operator, n, p.operandAfter(prec))
		}
	}
	p.endChain(outer)
	return n
}

// operandAfter consumes an operator and parses its right operand.
func (p *parser) operandAfter(prec int) *ast.Node {
	p.advance()
	n := p.binary(prec + 1)
	p.extendChain()
	return n
}

func (p *parser) flatChain(form ast.Form, prec int, first *ast.Node) *ast.Node {
	pos, mark := p.pos(), p.mark(first)
	for precedence(p.tok.kind) == prec {
		p.push(p.operandAfter(prec))
	}
	return p.collect(form, pos, "", mark)
}

func (p *parser) unary() *ast.Node {
	switch pos := p.pos(); p.tok.kind {
	case tMinus:
		return p.negate(p.node(ast.Unary, pos, "neg", p.prefixed()))
	case tTilde:
		return p.node(ast.Unary, pos, "~", p.prefixed())
	case tBang, tNot:
		return p.node(ast.Not, pos, "", p.prefixed())
	case tAwait:
		return p.node(ast.Builtin, pos, "await", p.prefixed())
	case tWeak:
		if p.peek(1).kind == tLParen {
			p.fail("'weak' is an operator, not a function", "write weak x")
		}
		return p.node(ast.Builtin, pos, "weak", p.prefixed())
	case tMatch:
		return p.match()
	}
	return p.postfix()
}

// prefixed consumes a prefix operator and parses its operand.
func (p *parser) prefixed() *ast.Node {
	outer := p.enter(p.bracket)
	p.advance()
	n := p.unary()
	p.context = outer
	return n
}

// negate turns the negation of a number into a literal.
func (p *parser) negate(negation *ast.Node) *ast.Node {
	n := negation.Operand()
	switch n.Form {
	case ast.Int:
		n.Int = -n.Int
	case ast.Float:
		n.Int ^= math.MinInt64 // the sign bit
	default:
		return negation
	}
	n.Pos = negation.Pos
	return p.span(n.Pos, n)
}

// postfix parses a primary, its suffixes and its handlers. In `a?.b?.c` each
// `?.` guards the suffixes up to the next, which passes a null along.
func (p *parser) postfix() *ast.Node {
	outer := p.beginChain()
	start := p.pos()
	n := p.suffixes(p.span(start, p.primary()))
	for pos := p.pos(); p.accept(tOptional); pos = p.pos() {
		rest := p.suffixes(p.selector(p.supplied(p.node(ast.Subject, pos, ""))))
		n = p.node(ast.Optional, pos, "", n, rest)
		p.extendChain()
	}
	p.endChain(outer)
	return p.valuedHandlers(n)
}

func (p *parser) suffixes(n *ast.Node) *ast.Node {
	for ; ; p.extendChain() {
		switch pos := p.pos(); {
		case p.accept(tDot):
			n = p.selector(n)
		case p.continuesWith(tLParen):
			if n.Form == ast.Name {
				pos = n.Pos
			}
			n = p.collect(ast.Apply, pos, "", p.arguments(n))
		case p.continuesWith(tLBracket):
			n = p.node(ast.Index, pos, "", n, p.enclosed(tRBracket, "']'", (*parser).expression))
		case p.tok.kind == tQuestion && p.atPropagate():
			p.advance()
			n = p.node(ast.Propagate, pos, "", n)
		default:
			return n
		}
	}
}

// selector parses the field or the method call after a dot.
func (p *parser) selector(object *ast.Node) *ast.Node {
	pos := p.pos()
	name := p.word("a field or method name")
	if p.continuesWith(tLParen) {
		return p.collect(ast.Invoke, pos, name, p.arguments(object))
	}
	return p.node(ast.Field, pos, name, object)
}

// continuesWith reports whether the current token is the given bracket, and
// belongs to the expression before it rather than to a new statement.
func (p *parser) continuesWith(bracket kind) bool {
	return p.tok.kind == bracket && (!p.tok.newline || p.bracket != tLBrace && p.bracket != tMatch)
}

// atPropagate tells the postfix `?` from that of a ternary.
func (p *parser) atPropagate() bool {
	next := p.peek(1)
	switch next.kind {
	case tRParen, tRBracket, tRBrace, tComma, tSemicolon, tEOF:
		return true
	}
	return next.newline
}

// arguments pushes the given nodes and then an argument list, and returns the
// mark of them all.
func (p *parser) arguments(before ...*ast.Node) int {
	mark := p.mark(before...)
	if p.tok.kind != tLParen {
		p.unexpected("'('")
	}
	p.list(tRParen, func() { p.push(p.expression()) })
	return mark
}

// enclosed parses one thing between the current token and a closing bracket.
func (p *parser) enclosed(closing kind, what string, inner func(*parser) *ast.Node) *ast.Node {
	outer := p.enter(p.tok.kind)
	p.advance()
	n := inner(p)
	p.expect(closing, what)
	p.context = outer
	return n
}

func (p *parser) parenthesised() *ast.Node { return p.enclosed(tRParen, "')'", (*parser).expression) }
