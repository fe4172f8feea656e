package eval

import (
	"math"

	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/ast"
)

// eval returns the value of a statement or an expression. The value means
// nothing if f.leaving is then set.
func (f *frame) eval(n *ast.Node) (v rt.Value) {
	if f.steps++; f.steps == f.stepLimit {
		panic(rt.StepLimit())
	}
	f.Poll()
	if f.nesting++; f.nesting%nestingPerStack == 0 {
		v = f.evalOnNewStack(n)
	} else {
		v = f.form(n)
	}
	f.nesting--
	return v
}

// form evaluates the forms that choose which of their children run.
func (f *frame) form(n *ast.Node) rt.Value {
	switch n.Form {
	case ast.Name, ast.Var, ast.GlobalRef:
		return *f.location(n)
	case ast.Int, ast.Float, ast.String, ast.Bool, ast.Null:
		return literal(n)
	case ast.Block, ast.Unreachable:
		f.scope(n.Kids)
	case ast.Seq:
		return f.scope(n.Kids)
	case ast.Local:
		f.declare(n.Binder(), f.eval(n.Value()))
	case ast.Assign, ast.Update, ast.Set:
		return f.assign(n)
	case ast.If, ast.Ternary:
		return f.choose(n.Kids)
	case ast.Loop, ast.While:
		for f.holds(n.Cond()) && f.iterate(n.Body()) {
		}
	case ast.For:
		f.forRange(n)
	case ast.ForEach:
		f.forEach(n)
	case ast.And, ast.Or:
		return f.shortCircuit(n.Kids, n.Form == ast.Or)
	case ast.Not:
		return rt.Bool(!f.holds(n.Operand()))
	case ast.Truthy:
		return rt.Bool(f.holds(n.Operand()))
	case ast.Coalesce:
		return f.coalesce(n.Kids)
	case ast.Optional:
		return f.optional(n)
	case ast.Match:
		return f.match(n)
	case ast.Catch:
		return f.catch(n)
	case ast.Try:
		return f.tryClauses(n)
	case ast.Cleanup:
		return f.finally(n.Handler(), func() rt.Value { return f.eval(n.Guarded()) })
	case ast.Lambda:
		return f.lambda(n)
	case ast.Pipe:
		return f.anyCall(n.Right(), n.Left())
	case ast.Apply, ast.Invoke:
		return f.anyCall(n, nil)
	case ast.Nowait, ast.NowaitLocal:
		f.nowait(n)
	default:
		return f.strict(n, nil)
	}
	return rt.Null()
}

func literal(n *ast.Node) rt.Value {
	switch n.Form {
	case ast.Int:
		return rt.Int(n.Int)
	case ast.Float:
		return rt.Float(math.Float64frombits(uint64(n.Int)))
	case ast.String:
		return rt.String(n.Name)
	case ast.Bool:
		return rt.Bool(n.Int != 0)
	}
	return rt.Null()
}

// scope runs statements, and returns the value of the last.
func (f *frame) scope(statements []*ast.Node) (v rt.Value) {
	outer := len(f.vars)
	for i, n := range statements {
		if n.Form == ast.Fini {
			v = f.finally(n.Body(), func() rt.Value { return f.scope(statements[i+1:]) })
			break
		}
		if v = f.eval(n); f.leaving != nil {
			break
		}
	}
	f.endScope(outer)
	return v
}

// holds evaluates a condition. It is false if the condition exits.
func (f *frame) holds(condition *ast.Node) bool {
	v := f.eval(condition)
	f.pos = condition.Pos
	return f.leaving == nil && f.Truthy(v)
}

// choose evaluates the branch after the first condition that holds, else the
// odd one at the end.
func (f *frame) choose(arms []*ast.Node) rt.Value {
	for ; len(arms) >= 2 && f.leaving == nil; arms = arms[2:] {
		if f.holds(arms[0]) {
			return f.eval(arms[1])
		}
	}
	if len(arms) == 1 && f.leaving == nil {
		return f.eval(arms[0])
	}
	return rt.Null()
}

// iterate runs the body of a loop once, and reports whether the loop goes on.
func (f *frame) iterate(body *ast.Node) bool {
	f.eval(body)
	exit := f.leaving
	if exit != nil && (exit.Form == ast.Break || exit.Form == ast.Continue) {
		f.leaving = nil
	}
	return exit == nil || exit.Form == ast.Continue
}

func (f *frame) forRange(n *ast.Node) {
	var bounds [2]int64
	start, end := n.Bounds()
	for i, bound := range [...]*ast.Node{start, end} {
		v := f.eval(bound)
		if f.leaving != nil {
			return
		}
		f.pos = bound.Pos
		bounds[i] = f.builtin("range-bound", v).Int()
	}
	outer := len(f.vars)
	for i, again := bounds[0], true; again && i < bounds[1]; i++ {
		f.declare(n.Binder(), rt.Int(i))
		again = f.iterate(n.Body())
		f.endScope(outer)
	}
}

func (f *frame) forEach(n *ast.Node) {
	items := f.eval(n.Collection())
	if f.leaving != nil {
		return
	}
	switch f.pos = n.Collection().Pos; items.Kind() {
	case rt.KindArray:
	case rt.KindMap:
		items = f.CallMethod("keys", items)
	case rt.KindString:
		items = f.CallMethod("split", items, rt.String(""))
	default:
		panic(rt.NewError(rt.NotIterable + f.TypeName(items)))
	}
	outer := len(f.vars)
	for i, again := int64(0), true; again && i < items.Array().Len(); i++ {
		f.declare(n.Binder(), items.Array().Get(i))
		again = f.iterate(n.Body())
		f.endScope(outer)
	}
}

// shortCircuit stops at the first operand whose truth is decisive.
func (f *frame) shortCircuit(operands []*ast.Node, decisive bool) rt.Value {
	for _, operand := range operands {
		if f.holds(operand) == decisive || f.leaving != nil {
			return rt.Bool(decisive)
		}
	}
	return rt.Bool(!decisive)
}

func (f *frame) coalesce(operands []*ast.Node) (v rt.Value) {
	for _, operand := range operands {
		if v = f.eval(operand); !rt.EqualsNull(v) || f.leaving != nil {
			break
		}
	}
	return v
}

func (f *frame) optional(n *ast.Node) rt.Value {
	subject := f.eval(n.Left())
	if rt.EqualsNull(subject) || f.leaving != nil {
		return rt.Null()
	}
	outer := f.subject
	f.subject = subject
	v := f.eval(n.Right())
	f.subject = outer
	return v
}
