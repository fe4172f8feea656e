// Package interp runs programs in every IR below the syntax tree. It is written to
// be plainly right, not fast. One evaluator serves the instructions of step, join
// and mir, and each adds only its control flow. Another serves lir and mach.
//
// It takes nothing on trust that the verifier has not checked. Each value is
// tested against the type of the variable that receives it, so a pass that
// states a false fact ends the run with a [Fault], and never corrupts memory.
// In lir, each load and store is also tested against the object's kind and size. That
// finds faulty passes, but a text written to defeat it can, so lir text is never run.
package interp

import (
	"fmt"
	"slices"

	"github.com/hkc/hkc/internal/engine/image"
	"github.com/hkc/hkc/internal/runtime/library"
	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/join"
	"github.com/hkc/hkc/irdefs/lir"
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/irdefs/source"
	"github.com/hkc/hkc/irdefs/step"
)

// A Result is how a run ended.
type Result struct {
	Code  int
	Err   *rt.Error // the error that the program did not catch
	Fault *Fault    // if set, Err only repeats it
	Steps int64     // instructions and transfers executed
}

// A Fault is a fact that the IR states and the run has disproved.
type Fault struct {
	Func    string
	Pos     source.Pos
	Instr   string // empty for a parameter of a function, block or region
	Message string
}

func (f *Fault) Error() string {
	if f.Instr == "" {
		return fmt.Sprintf("in %s: %s", f.Func, f.Message)
	}
	return fmt.Sprintf("in %s, at `%s`: %s", f.Func, f.Instr, f.Message)
}

// Run runs a verified step, join, mir, lir or mach program, which it does not change. It
// fills in config.Classes. Unless maxSteps is 0, a longer run ends with
// [rt.StepLimit].
func Run(p irdefs.Program, config library.Config, maxSteps int64) Result {
	m := &machine{maxSteps: maxSteps, captures: map[int]int{}}
	switch p := p.(type) {
	case *step.Module:
		config.Classes = load(m, p.Module, stepInstrs, (*frame).runStep)
	case *join.Module:
		config.Classes = load(m, p.Module, joinInstrs, (*frame).runJoin)
	case *mir.Module:
		config.Classes = load(m, p.Module, mirInstrs, (*frame).runMIR)
	case *lir.Module:
		config.Classes = loadLow(m, p)
	default:
		panic("interp: cannot run the IR " + p.IR().Name)
	}
	m.rt = library.New(config)
	m.rt.Engine = m.call
	code, err := m.rt.Run(func() rt.Value {
		return m.traced(func() rt.Value { return m.call(m.decls.Signature(m.decls.Entry).Index, nil) })
	})
	return Result{Code: code, Err: err, Fault: m.fault, Steps: m.steps}
}

// maxVars bounds the variables of all calls in progress, at 512 MB, or 768 in lir.
const maxVars = 1 << 25

// A machine is the state of one run.
type machine struct {
	rt       *library.Runtime
	decls    *op.Decls
	funcs    []*op.Func
	body     func(*frame, []rt.Value) rt.Value // runs the frame's function
	globals  []rt.Value
	captures map[int]int // by function: the fewest values that a closure of it has held

	frames []*frame
	vars   int // in all frames
	fault  *Fault

	steps, maxSteps int64
}

// load gives the machine its program, and returns the program's classes.
func load[F op.Body](m *machine, p op.Module[F], instrs func(F) []*op.Instr, run func(*frame, F) rt.Value) []rt.Class {
	m.decls, m.globals = p.Decls, make([]rt.Value, len(p.Globals()))
	m.body = func(fr *frame, args []rt.Value) rt.Value {
		fr.reserve(fr.f.NumVars())
		fr.values = make([]rt.Value, fr.f.NumVars())
		fr.bind(fr.f.Params, args)
		return run(fr, p.Funcs[fr.f.Index])
	}
	for _, f := range p.Funcs {
		m.funcs = append(m.funcs, f.Common())
	}
	return image.Classes(p.Decls, p.OpenClasses(func(yield func(*op.Func, *op.Instr) bool) {
		for _, f := range p.Funcs {
			for _, in := range instrs(f) {
				if !yield(f.Common(), in) {
					return
				}
			}
		}
	}))
}

// call runs a function. An error leaves its frame in place, for [machine.traced].
func (m *machine) call(fn int, args []rt.Value) rt.Value {
	f := m.funcs[fn]
	if len(m.frames) >= rt.MaxDepth {
		panic(rt.StackOverflow())
	}
	fr := &frame{machine: m, f: f, pos: f.Pos}
	m.frames = append(m.frames, fr)
	result := m.body(fr, args)
	m.pop()
	return result
}

func (m *machine) pop() *frame {
	last := len(m.frames) - 1
	fr := m.frames[last]
	m.frames, m.vars = slices.Delete(m.frames, last, last+1), m.vars-fr.size
	return fr
}

// traced runs f, and moves the frames that an error has left into its trace.
func (m *machine) traced(f func() rt.Value) rt.Value {
	depth := len(m.frames)
	result, err := rt.Try(f)
	if err == nil {
		return result
	}
	for len(m.frames) > depth {
		fr := m.pop()
		err.Trace.Add(image.Frames(nil, fr.f, fr.pos)...)
	}
	panic(err)
}
