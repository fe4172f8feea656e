package eval

import (
	"slices"

	"github.com/hkc/hkc/internal/rt"
	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/irdefs/source"
)

// A frame is a call in progress.
type frame struct {
	*machine
	name   string // in a trace
	hidden bool
	pos    source.Pos // of the operation in hand

	me      rt.Value
	subject rt.Value   // of the innermost Optional
	vars    []variable // those in scope, innermost last

	// While leaving is set, every form returns at once, up to the loop or the
	// call that the exit is for.
	leaving *ast.Node // a Break, Continue, Return or Propagate
	result  rt.Value  // of the call, once it is leaving
}

// A variable lives in a cell, which closures share.
type variable struct {
	binder *ast.Node
	cell   rt.Value
}

func (f *frame) declare(binder *ast.Node, v rt.Value) {
	f.vars = append(f.vars, variable{binder, rt.NewCell(v)})
}

// endScope forgets all but the first count variables.
func (f *frame) endScope(count int) { f.vars = slices.Delete(f.vars, count, len(f.vars)) }

// find returns the index of the variable that a Name or a Var refers to, or -1.
func (f *frame) find(n *ast.Node) int {
	for i := len(f.vars) - 1; i >= 0; i-- {
		if b := f.vars[i].binder; b.Int == n.Int && b.Form == n.Form && (n.Form == ast.Var || b.Name == n.Name) {
			return i
		}
	}
	return -1
}

// home returns where a Name, a Var or a GlobalRef keeps its value.
func (f *frame) home(n *ast.Node) *rt.Value {
	if n.Form == ast.GlobalRef {
		return f.globals[n.Name]
	}
	return f.vars[f.find(n)].cell.Cell()
}

// enter begins a call.
func (m *machine) enter(name string, hidden bool, me rt.Value) *frame {
	if len(m.frames) >= rt.MaxDepth {
		panic(rt.StackOverflow())
	}
	f := &frame{machine: m, name: name, hidden: hidden, me: me}
	m.frames = append(m.frames, f)
	return f
}

// finish evaluates the body of the call, and ends the call.
func (f *frame) finish(body *ast.Node) rt.Value {
	v := f.eval(body)
	f.frames = slices.Delete(f.frames, len(f.frames)-1, len(f.frames))
	if f.leaving != nil {
		return f.result
	}
	return v
}

// try runs do. If that fails, it ends the calls that do began, adding them to
// the trace of the error.
func (m *machine) try(do func() rt.Value) (rt.Value, *rt.Error) {
	frames, operands, nesting := len(m.frames), len(m.operands), m.nesting
	v, err := rt.Try(do)
	if err != nil {
		for _, f := range slices.Backward(m.frames[frames:]) {
			err.Trace = append(err.Trace, rt.Frame{Func: f.name, Hidden: f.hidden, Pos: int32(f.pos)})
		}
		m.frames, m.nesting = slices.Delete(m.frames, frames, len(m.frames)), nesting
		m.drop(operands)
	}
	return v, err
}

// guard is try for the errors that a program may handle.
func (f *frame) guard(do func() rt.Value) (rt.Value, *rt.Error) {
	vars, subject := len(f.vars), f.subject
	v, err := f.try(do)
	if err != nil && err.Fatal {
		panic(err)
	}
	f.endScope(vars)
	f.subject = subject
	return v, err
}

// drop pops all but the first count operands.
func (m *machine) drop(count int) { m.operands = slices.Delete(m.operands, count, len(m.operands)) }
