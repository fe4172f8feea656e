package resolve

import (
	"github.com/hkc/hkc/internal/front/syntax"
	"github.com/hkc/hkc/irdefs/ast"
)

// declaration walks the code in a declaration. That of a global is walked in its
// place among the top-level statements.
func (r *resolver) declaration(n *ast.Node) {
	switch r.box = nil; n.Form {
	case ast.Function:
		r.body(exits{}, n)
	case ast.Box:
		r.box = r.unit.Binding(n)
		for _, member := range n.Kids {
			r.member(member)
		}
	}
}

func (r *resolver) member(n *ast.Node) {
	switch {
	case n.Form == ast.Method:
		r.body(exits{}, n)
	case n.Form == ast.Property:
		r.body(exits{}, n.Body())
	case n.Form == ast.StaticInit:
		r.body(sealed("a static block"), n.Body())
	case len(n.Kids) > 0:
		r.body(sealed("the value of a field"), n.Value())
	}
}

// body walks code that no other code encloses.
func (r *resolver) body(allowed exits, n *ast.Node) {
	r.exits, r.forwarded = allowed, 0
	r.walk(n)
}

// walkWith walks n with other exits.
func (r *resolver) walkWith(inner exits, n *ast.Node) {
	outer := r.exits
	r.exits = inner
	r.walk(n)
	r.exits = outer
}

func (r *resolver) walkAll(nodes []*ast.Node) {
	for _, n := range nodes {
		r.walk(n)
	}
}

// walk binds the names in a statement or an expression.
func (r *resolver) walk(n *ast.Node) {
	switch n.Form {
	case ast.Name:
		r.name(n)
	case ast.Me:
		r.requireBox(n, "me")
	case ast.Block, ast.Seq:
		r.block(n)
	case syntax.BlockExpr:
		outer := r.exits
		r.exits = sealed("a block that is used as a value")
		r.block(n)
		r.exits = outer
	case ast.Function, ast.Method, ast.Lambda, ast.Params, ast.Local, ast.Loop, ast.While, ast.For, ast.ForEach, ast.Fini, ast.Cleanup:
		r.scoped(n)
	case ast.Try:
		r.try(n)
	case ast.Global:
		r.walkWith(sealed("the value of a global"), n.Value())
	case ast.Nowait:
		r.nowait(n)
	case ast.Assign, ast.Update, ast.Set:
		r.target(n.Target(), n.Form == ast.Update)
		r.walk(n.Value())
	case ast.Break:
		r.checkLoopExit(n, "break")
	case ast.Continue:
		r.checkLoopExit(n, "continue")
	case ast.Return:
		r.checkReturn(n, "return")
		r.walk(n.Value())
	case ast.Propagate:
		r.checkReturn(n, "?")
		r.walk(n.Operand())
	case ast.Match:
		r.match(n)
	case ast.Field:
		r.field(n)
	case ast.Pipe:
		r.walk(n.Left())
		r.call(n.Right(), 1)
	case ast.Apply, ast.Invoke, ast.FromCall, ast.Construct, syntax.Scoped, syntax.Extern:
		r.call(n, 0)
	case syntax.ScopedRecord:
		r.record(n)
	case syntax.RangeExpr:
		r.errorf(n.Pos, "a range can only follow 'for ... in'")
		r.walkAll(n.Kids)
	default:
		r.walkAll(n.Kids)
	}
}

// scoped walks a node whose children declare variables or have exits of their own.
func (r *resolver) scoped(n *ast.Node) {
	if n.IsScope() {
		defer r.closeScope(r.openScope())
	}
	outer := len(r.closures)
	if n.Form == ast.Lambda || n.Form == ast.Cleanup {
		r.openClosure()
	}
	for k := range n.Kids {
		i := n.InScopeOrder(k)
		if kid := n.Kids[i]; !n.Binds(i) {
			r.walkWith(r.exitsOf(n, i), kid)
		} else if !r.declareVariable(kid) && n.Form == ast.Local {
			r.errorf(kid.Pos, "variable '%s' is already declared in this block", kid.Name).
				advise("to assign to it, leave out 'local'")
		}
		if n.Form != ast.Lambda { // a handler is outside the closure of what it guards
			r.closures = r.closures[:outer]
		}
	}
	r.closures = r.closures[:outer]
}

func (r *resolver) block(n *ast.Node) {
	mark, outer := r.openScope(), len(r.closures)
	for i, statement := range n.Kids {
		r.walk(statement)
		if statement.Form == ast.Fini {
			r.openClosure() // it guards the rest of the block
		} else if statement.Form == ast.Return && i+1 < len(n.Kids) {
			r.afterReturn(n.Kids[i+1:])
			break
		}
	}
	r.closures = r.closures[:outer]
	r.closeScope(mark)
}

// afterReturn walks statements that never run. Errors in them are warnings.
func (r *resolver) afterReturn(statements []*ast.Node) {
	outer := r.unreachable
	if !outer {
		r.warnf(statements[0].Pos, "this statement follows a 'return' and never runs")
	}
	r.unreachable = true
	for _, statement := range statements {
		before := r.excused
		if r.walk(statement); r.excused > before {
			if r.unit.faulty == nil {
				r.unit.faulty = map[*ast.Node]bool{}
			}
			r.unit.faulty[statement] = true
		}
	}
	r.unreachable = outer
}

// try binds each clause that names a box or an enum. Any other clause fits every
// error, so those after it never run.
func (r *resolver) try(n *ast.Node) {
	closures, unreachable := len(r.closures), r.unreachable
	r.openClosure()
	r.walk(n.Guarded())
	r.closures = r.closures[:closures]
	for i, clause := range n.Clauses() {
		if s := r.lookupQualified(clause.Name, clause.Pos); s.isType() {
			r.bind(clause, s)
		} else if clause.Name != "" && r.isLinting() {
			r.warnf(clause.Pos, "'%s' is no box or enum of this program, so this clause catches every error", clause.Name).
				suggest(clause.Name, func() []string { return r.names(Box, Enum) })
		}
		r.scoped(clause)
		if rest := n.Clauses()[i+1:]; r.unit.Binding(clause) == nil && len(rest) > 0 && !r.unreachable {
			r.warnf(rest[0].Pos, "this clause never runs, since the one before it catches every error")
			r.unreachable = true
		}
	}
	r.unreachable = unreachable
}

// nowait assigns to a variable or a global if there is one, and else declares a variable.
func (r *resolver) nowait(n *ast.Node) {
	r.walk(n.Value())
	if name := n.Target(); r.isLocal(name.Name) || r.lookup(name.Name, name.Pos).Is(Global) {
		r.target(name, false)
	} else {
		r.declareVariable(name)
	}
}

func (r *resolver) requireBox(n *ast.Node, word string) {
	if r.box == nil {
		r.errorf(n.Pos, "'%s' can only be used inside a box", word)
	}
}
