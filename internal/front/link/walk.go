package link

import (
	"slices"

	"github.com/hkc/hkc/internal/front/syntax"
	"github.com/hkc/hkc/irdefs/ast"
)

func (l *linker) walkDeclaration(s *symbol) {
	l.file, l.box = s.file, s.box
	switch s.node.Form {
	case ast.Function:
		l.function(s.node)
	case ast.Global:
		l.walkWith(sealed("the value of a global"), s.node.Kids[0])
	case ast.Box:
		for _, member := range s.node.Kids {
			l.member(member)
		}
		l.checkBirthOrder(s.box)
	}
}

func (l *linker) member(n *ast.Node) {
	switch {
	case n.Form == ast.Method:
		l.function(n)
	case n.Form == ast.Property:
		l.walkWith(exits{}, n.Kids[0])
	case n.Form == ast.StaticInit:
		l.walkWith(sealed("a static block"), n.Kids[0])
	case len(n.Kids) > 0:
		l.walkWith(sealed("the value of a field"), n.Kids[0])
	}
}

// function walks a function, a method or a lambda. The parameters have a scope
// of their own, so the body may declare their names again.
func (l *linker) function(n *ast.Node) {
	mark := l.openScope()
	for _, param := range n.Kids[0].Kids {
		l.bind(param)
	}
	l.walkWith(exits{}, n.Kids[1])
	l.closeScope(mark)
}

func (l *linker) walkAll(nodes []*ast.Node) {
	for _, n := range nodes {
		l.walk(n)
	}
}

// walk rewrites a raw statement or expression, in place, into Surface.
func (l *linker) walk(n *ast.Node) {
	switch n.Form {
	case ast.Name:
		l.name(n)
	case ast.Me:
		l.requireBox(n, "me")
	case ast.Block, ast.Seq:
		l.block(n)
	case syntax.BlockExpr:
		n.Form = ast.Seq
		l.walkWith(sealed("a block that is used as a value"), n)
	case ast.Local:
		l.local(n)
	case syntax.Nowait:
		l.nowait(n)
	case ast.Assign, ast.Update, ast.Set:
		l.target(n.Kids[0])
		l.walk(n.Kids[1])
	case ast.Loop, ast.While:
		l.walkWith(exits{loopBarrier: "the condition of a loop", returnBarrier: l.returnBarrier}, n.Kids[0])
		l.loopBody(n.Kids[1])
	case ast.For:
		l.walkAll(n.Kids[1:3])
		mark := l.openScope()
		l.bind(n.Kids[0])
		l.loopBody(n.Kids[3])
		l.closeScope(mark)
	case ast.Break:
		l.checkLoopExit(n, "break")
	case ast.Continue:
		l.checkLoopExit(n, "continue")
	case ast.Return:
		l.checkReturn(n, "return")
		l.walkAll(n.Kids)
	case ast.Propagate:
		l.checkReturn(n, "?")
		l.walkAll(n.Kids)
	case ast.Fini:
		l.walkWith(sealed("a 'fini' block"), n.Kids[0])
	case ast.Cleanup:
		l.walk(n.Kids[0])
		l.walkWith(exits{l.inLoop, l.loopBarrier, "a 'cleanup' block"}, n.Kids[1])
	case ast.Catch:
		l.walk(n.Kids[0])
		mark := l.openScope()
		l.bind(n.Kids[1])
		l.walk(n.Kids[2])
		l.closeScope(mark)
	case ast.Lambda:
		l.function(n)
	case ast.Match:
		l.match(n)
	case ast.Field:
		l.field(n)
	case ast.Pipe:
		l.walk(n.Kids[0])
		l.call(n.Kids[1], 1)
	case ast.Apply, ast.Invoke, ast.FromCall, ast.Construct, syntax.Scoped, syntax.Extern:
		l.call(n, 0)
	case syntax.ScopedRecord:
		l.record(n)
	case syntax.Range:
		l.errorf(n.Pos, "a range can only follow 'for ... in'")
		l.walkAll(n.Kids)
	default:
		l.walkAll(n.Kids)
	}
}

// block drops the statements that follow a return. Errors in them are warnings.
func (l *linker) block(n *ast.Node) {
	mark, live := l.openScope(), len(n.Kids)
	if i := slices.IndexFunc(n.Kids, func(kid *ast.Node) bool { return kid.Form == ast.Return }); i >= 0 {
		live = i + 1
	}
	l.walkAll(n.Kids[:live])
	if dead := n.Kids[live:]; len(dead) > 0 {
		if l.warnings && !l.unreachable {
			l.warnf(dead[0].Pos, "this statement follows a 'return' and never runs")
			l.unreachable = true
			l.walkAll(dead)
			l.unreachable = false
		}
		n.Form, n.Kids = ast.Block, n.Kids[:live:live]
	}
	l.closeScope(mark)
}

func (l *linker) loopBody(body *ast.Node) {
	l.walkWith(exits{inLoop: true, returnBarrier: l.returnBarrier}, body)
}

func (l *linker) local(n *ast.Node) {
	l.walk(n.Kids[1])
	if binder := n.Kids[0]; !l.bind(binder) {
		l.errorf(binder.Pos, "variable '%s' is already declared in this block", binder.Name).
			advise("to assign to it, leave out 'local'")
	}
}

// nowait assigns a finished future to a variable, which it declares if need be.
func (l *linker) nowait(n *ast.Node) {
	name := n.Kids[0]
	n.Form, n.Kids[1] = ast.Local, ast.Named(ast.Builtin, n.Pos, "future", n.Kids[1])
	if l.isLocal(name.Name) || l.lookup(key{name: name.Name}, name.Pos).is(ast.Global) {
		n.Form = ast.Assign
	}
	l.walk(n)
}

func (l *linker) requireBox(n *ast.Node, word string) {
	if l.box == nil {
		l.errorf(n.Pos, "'%s' can only be used inside a box", word)
	}
}
