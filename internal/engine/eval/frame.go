package eval

import (
	"slices"

	"github.com/hkc/hkc/internal/runtime/rt"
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
	subject rt.Value // of the innermost Optional
	caught  []caught // of the Clauses in progress, innermost last
	base    int      // where its variables start

	// While leaving is set, every form returns at once, up to the loop or the
	// call that the exit is for.
	leaving *ast.Node // a Break, Continue, Return or Propagate
	result  rt.Value  // of the call, once it is leaving
}

// enter begins a call.
func (m *machine) enter(name string, hidden bool, me rt.Value) *frame {
	if len(m.frames) >= rt.MaxDepth {
		panic(rt.StackOverflow())
	}
	f := &frame{machine: m, name: name, hidden: hidden, me: me, base: len(m.vars)}
	m.frames = append(m.frames, f)
	return f
}

// finish evaluates the body of the call, and ends the call.
func (f *frame) finish(body *ast.Node) rt.Value {
	v := f.eval(body)
	f.endScope(f.base)
	f.frames = slices.Delete(f.frames, len(f.frames)-1, len(f.frames))
	if f.leaving != nil {
		return f.result
	}
	return v
}

// try runs do. If that fails, it ends the calls that do began, adding them to
// the trace of the error.
func (m *machine) try(do func() rt.Value) (rt.Value, *rt.Error) {
	frames, operands, vars, nesting := len(m.frames), len(m.operands), len(m.vars), m.nesting
	v, err := rt.Try(do)
	if err != nil {
		for _, f := range slices.Backward(m.frames[frames:]) {
			err.Trace.Add(rt.Frame{Func: f.name, Hidden: f.hidden, Pos: int32(f.pos)})
		}
		m.frames, m.nesting = slices.Delete(m.frames, frames, len(m.frames)), nesting
		m.drop(operands)
		m.endScope(vars)
	}
	return v, err
}

// guard is try for the errors that a program may handle.
func (f *frame) guard(do func() rt.Value) (rt.Value, *rt.Error) {
	subject := f.subject
	v, err := f.try(do)
	if err != nil && err.Fatal {
		panic(err)
	}
	f.subject = subject
	return v, err
}

// drop pops all but the first count operands.
func (m *machine) drop(count int) { m.operands = slices.Delete(m.operands, count, len(m.operands)) }
