package eval

import (
	"slices"

	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/ast"
)

// A caught is an error that a Clause is handling.
type caught struct {
	binder string
	err    *rt.Error
}

// attempt evaluates guarded code. An error keeps its place in this call, in case it goes on.
func (f *frame) attempt(guarded *ast.Node) (rt.Value, *rt.Error) {
	v, err := f.guard(func() rt.Value { return f.eval(guarded) })
	if err != nil {
		err.Trace.Add(rt.Frame{Hidden: true, Pos: int32(f.pos)})
	}
	return v, err
}

// handle runs the handler of a Catch or a Clause.
func (f *frame) handle(n *ast.Node, bound rt.Value) rt.Value {
	outer := len(f.vars)
	f.declare(n.Binder(), bound)
	v := f.eval(n.Handler())
	f.endScope(outer)
	return v
}

func (f *frame) catch(n *ast.Node) rt.Value {
	v, err := f.attempt(n.Guarded())
	switch {
	case err == nil:
		return v
	case n.Has(ast.Raw):
		return f.handle(n, rt.Failure(err))
	}
	return f.handle(n, err.Caught())
}

func (f *frame) tryClauses(n *ast.Node) rt.Value {
	v, err := f.attempt(n.Guarded())
	if err == nil {
		return v
	}
	for _, clause := range n.Clauses() {
		if f.isOfFamily(err.Caught(), clause.Name) {
			outer := f.caught
			f.caught = append(outer, caught{clause.Binder().Name, err})
			defer func() { f.caught = outer }()
			return f.handle(clause, err.Caught())
		}
	}
	panic(err)
}

// isOfFamily reports whether a clause with a type name fits v.
func (f *frame) isOfFamily(v rt.Value, name string) bool {
	if name == "" || !v.IsInstance() {
		return name == "" || v.Kind() == rt.KindVariant && f.Is(v, name)
	}
	return slices.Contains(f.classes[f.Class(v.ClassID()).Name].lineage, f.classes[name])
}

// rethrow goes on with the error that was bound to a name, unless v is another value.
func (f *frame) rethrow(binder string, v rt.Value) rt.Value {
	for _, c := range slices.Backward(f.caught) {
		if c.binder == binder {
			if rt.Equal(v, c.err.Caught()) {
				v = rt.Failure(c.err)
			}
			break
		}
	}
	return f.builtin("panic", v)
}

// finally runs the handler however guarded ends. An exit or an error in the
// handler takes the place of what was under way.
func (f *frame) finally(handler *ast.Node, guarded func() rt.Value) rt.Value {
	v, err := f.guard(guarded)
	pos, leaving, result := f.pos, f.leaving, f.result
	f.leaving = nil
	if f.eval(handler); f.leaving != nil {
		return v
	}
	f.pos, f.leaving, f.result = pos, leaving, result
	if err != nil {
		panic(err)
	}
	return v
}
