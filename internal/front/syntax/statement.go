package syntax

import (
	"github.com/hkc/hkc/irdefs/ast"
)

func (p *parser) program() {
	p.bracket = tLBrace
	for p.advance(); p.tok.kind != tEOF; {
		p.attempt((*parser).statement)
	}
	p.file.Script = p.collect(ast.Block, p.base, "", 0)
}

// braced parses the statements or members between braces.
func (p *parser) braced(item func(*parser)) {
	open := p.tok
	outer := p.enter(tLBrace)
	p.expect(tLBrace, "'{'")
	for !p.accept(tRBrace) {
		if p.tok.kind == tEOF {
			p.unclosed(open)
			break
		}
		p.attempt(item)
	}
	p.context = outer
}

func (p *parser) block() *ast.Node {
	pos, mark := p.pos(), p.mark()
	p.braced((*parser).statement)
	return p.collect(ast.Block, pos, "", mark)
}

// statement parses a statement, and pushes the nodes that stand for it.
func (p *parser) statement() {
	pos := p.pos()
	p.tok.begins = Statement
	switch p.tok.kind {
	case tSemicolon:
		p.advance()
	case tLocal, tOutbox:
		p.locals()
	case tIf:
		p.push(p.ifStatement())
	case tLoop:
		p.push(p.loop())
	case tWhile:
		p.advance()
		p.push(p.node(ast.While, pos, "", p.expression(), p.block()))
	case tFor:
		p.push(p.forStatement())
	case tBreak:
		p.advance()
		p.push(p.node(ast.Break, pos, ""))
	case tContinue:
		p.advance()
		p.push(p.node(ast.Continue, pos, ""))
	case tReturn:
		p.push(p.returnStatement())
	case tPrint:
		p.push(p.valuedHandlers(p.print()))
	case tLBrace:
		p.push(p.handlers(p.block()))
	case tTry:
		p.advance()
		p.push(p.handlers(p.block()))
	case tFini:
		p.advance()
		p.push(p.node(ast.Fini, pos, "", p.block()))
	case tNowait:
		p.advance()
		name := p.identifier("a variable name")
		p.expect(tAssign, "'='")
		p.push(p.node(ast.Nowait, pos, "", name, p.expression()))
	case tUsing:
		p.using()
	case tAt:
		if p.tok.newline && p.peek(2).kind == tAssign {
			p.locals()
		} else {
			p.declaration()
		}
	case tBox, tStatic, tFlow, tInterface, tEnum, tFunction, tGlobal:
		p.declaration()
	case tFn:
		if p.peek(1).kind == tIdent {
			p.declaration()
		} else {
			p.push(p.simpleStatement())
		}
	case tElse:
		p.fail("this 'else' has no 'if'", "nothing may stand between '}' and 'else', not even ';'")
	case tRBrace:
		p.fail("this '}' closes nothing", "")
	case tThrow:
		p.fail("'throw' is reserved and not supported", "raise an error with panic(message)")
	case tImport:
		p.fail("'import' is not supported", usingHint)
	default:
		if p.atWord("include") && p.peek(1).kind == tString {
			p.fail("'include' is not supported", usingHint)
		}
		p.push(p.simpleStatement())
	}
}

// locals parses a `local`, an `outbox` or an `@`, and what it declares.
func (p *parser) locals() {
	start := p.pos()
	p.advance()
	name := p.identifier("a variable name")
	if p.accept(tAssign) {
		p.push(p.node(ast.Local, name.Pos, "", name, p.expression()))
	} else {
		for {
			p.push(p.span(start, p.node(ast.Local, name.Pos, "", name, p.supplied(p.node(ast.Null, name.Pos, "")))))
			if !p.accept(tComma) {
				break
			}
			start, name = p.pos(), p.identifier("a variable name")
		}
	}
	switch p.tok.kind {
	case tColon:
		p.fail("a local variable takes no type", "")
	case tComma, tAssign:
		p.fail("a variable with a value needs a 'local' of its own", "")
	}
}

func (p *parser) ifStatement() *ast.Node {
	pos, mark, outer := p.pos(), p.mark(), p.beginChain()
	for p.accept(tIf) {
		p.push(p.expression())
		p.push(p.block())
		if !p.accept(tElse) {
			break
		}
		p.extendChain()
		if p.tok.kind != tIf {
			p.push(p.block())
			break
		}
	}
	p.endChain(outer)
	return p.collect(ast.If, pos, "", mark)
}

func (p *parser) loop() *ast.Node {
	pos := p.pos()
	p.advance()
	switch p.tok.kind {
	case tLBrace:
		return p.node(ast.Loop, pos, "", p.supplied(p.boolean(pos, true)), p.block())
	case tLParen:
	default:
		p.fail("the condition of 'loop' needs parentheses", "write loop(condition) { ... }")
	}
	return p.node(ast.Loop, pos, "", p.parenthesised(), p.block())
}

func (p *parser) forStatement() *ast.Node {
	pos := p.pos()
	p.advance()
	name := p.identifier("a variable name")
	p.expect(tIn, "'in'")
	over := p.expression()
	if over.Form == RangeExpr {
		return p.node(ast.For, pos, "", name, over.Left(), over.Right(), p.block())
	}
	return p.node(ast.ForEach, pos, "", name, over, p.block())
}

func (p *parser) returnStatement() *ast.Node {
	pos := p.pos()
	p.advance()
	if k := p.tok.kind; p.tok.newline || k == tSemicolon || k == tRBrace || k == tEOF {
		return p.node(ast.Return, pos, "", p.supplied(p.node(ast.Null, pos, "")))
	}
	return p.node(ast.Return, pos, "", p.expression())
}

// simpleStatement parses an assignment or an expression.
func (p *parser) simpleStatement() *ast.Node {
	target := p.expression()
	form, operator := ast.Assign, ""
	switch p.tok.kind {
	case tAssign:
	case tPlusAssign, tMinusAssign, tStarAssign, tSlashAssign:
		form, operator = ast.Update, p.text()[:1]
	default:
		return target
	}
	if target.Form != ast.Name && target.Form != ast.Field && target.Form != ast.Index {
		p.fail("only a variable, a field or an index can be assigned to", "")
	}
	p.advance()
	return p.node(form, target.Pos, operator, target, p.expression())
}

// handlers parses the `catch` and `cleanup` clauses that guard a block.
func (p *parser) handlers(guarded *ast.Node) *ast.Node {
	if pos := p.pos(); p.atHandler(tCatch) {
		mark, outer := p.mark(guarded), p.beginChain()
		for ; p.atHandler(tCatch); p.extendChain() {
			p.push(p.clause())
		}
		p.endChain(outer)
		guarded = p.collect(ast.Try, pos, "", mark)
	}
	if pos := p.pos(); p.atHandler(tCleanup) {
		p.advance()
		guarded = p.node(ast.Cleanup, pos, "", guarded, p.block())
	}
	return guarded
}

// atHandler tells a clause from a method called cleanup.
func (p *parser) atHandler(k kind) bool {
	return p.tok.kind == k && (k == tCatch || p.peek(1).kind != tLParen)
}

// valuedHandlers parses the clauses that guard an expression.
func (p *parser) valuedHandlers(guarded *ast.Node) *ast.Node {
	if n := p.handlers(guarded); n != guarded {
		return Valued(n)
	}
	return guarded
}

// clause parses one `catch`. Its position is that of its type, if it names one.
func (p *parser) clause() *ast.Node {
	start := p.pos()
	p.advance()
	pos, typeName, binder := start, "", p.supplied(p.node(ast.Name, start, Unnamed))
	if p.accept(tLParen) && !p.accept(tRParen) {
		if next := p.peek(1).kind; next == tIdent || next == tDot {
			pos, typeName = p.pos(), p.boxName()
			p.annotate(Type, pos)
		}
		binder = p.identifier("a variable name")
		p.expect(tRParen, "')'")
	}
	return p.span(start, p.node(ast.Clause, pos, typeName, binder, p.block()))
}
