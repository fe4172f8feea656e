package jit

import (
	"fmt"
	"time"
	"unsafe"

	"github.com/hkc/hkc/internal/engine/jit/encode"
	"github.com/hkc/hkc/internal/operation"
	"github.com/hkc/hkc/internal/runtime/library"
	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/internal/util/sparse"
	"github.com/hkc/hkc/irdefs/lir"
)

// A Machine is the state of one run.
type Machine struct {
	encode.Context // first, since run passes the machine's address for it

	*Program
	engine func(int, []rt.Value) rt.Value // call, for the runtime
	rt     *library.Runtime
	fault  error // why a function could not be had

	// raised is the error of a failed check, which ends run without the cost of a panic.
	raised *rt.Error

	stack      stack
	bridges    []bridge
	untilScrub int
	elsewhere  int // how many calls of another engine are in progress
	excess     int // how many of the newest calls went beyond the limit before that was noticed

	code      codeSpace
	stubs     encode.Stubs
	stubsAt   uintptr
	entries   []uintptr // by function
	functions sparse.Table[*function]
	sites     []site
	callSites map[uintptr]int32 // by return address

	globals []rt.Value
	texts   map[string]rt.Value
}

// A site is a place where generated code stops for Go, or calls a function.
type site struct {
	fn    *function  // nil in a stub
	instr *lir.Instr // nil before the function has its frame

	// perform is what the runtime does for a `runtime`, once that has run, on so many operands.
	perform  library.Function
	operands int
}

// spareEntries lets [Machine.Add] take a few functions without copying the table.
const spareEntries = 16

// Attach returns a machine for a run that another engine may share. Its error is [ErrRefused].
func (p *Program) Attach(r *library.Runtime, globals []rt.Value) (*Machine, error) {
	if !Supported {
		return nil, ErrRefused
	}
	m := &Machine{
		Program: p, rt: r, globals: globals, stubs: encode.NewStubs(p.target), untilScrub: scrubEvery,
		entries: make([]uintptr, len(p.masks), len(p.masks)+spareEntries), functions: sparse.New[*function](len(p.masks)),
		sites: make([]site, encode.StubSites), callSites: map[uintptr]int32{}, texts: map[string]rt.Value{},
	}
	m.engine = m.call
	if sampler := r.Sampler(); sampler != nil {
		sampler.Attach(&m.SampleDue, m.appendCalls)
	}
	var err error
	if m.stubsAt, err = m.code.add(m.stubs.Bytes, nil); err != nil {
		m.code.release()
		return nil, fmt.Errorf("%w: %w", ErrRefused, err)
	}
	m.Resume, m.Exit = m.stubsAt+uintptr(m.stubs.Resume), m.stubsAt+uintptr(m.stubs.Exit)
	for i := range m.entries {
		m.entries[i] = m.stubsAt + uintptr(m.stubs.Missing)
	}
	m.Entries, m.Masks = uintptr(unsafe.Pointer(&m.entries[0])), uintptr(unsafe.Pointer(&p.masks[0]))
	m.stack = make(stack, firstStack)
	m.setTop(firstStack - 1)
	m.Limit = m.stack.address(firstStack - 1)
	return m, nil
}

// Close frees the machine's code. It returns the error of lowering, if that has ended the run.
func (m *Machine) Close() error {
	m.code.release()
	return m.fault
}

// Only the assembly of [run] calls these, which tools that look for dead code cannot see.
var _, _ = dispatch, awaitCollector

// dispatch does what generated code has stopped for, and reports whether the function that
// Go called has returned. Only [run] calls it.
func dispatch(m *Machine) (finished bool) {
	m.rt.Poll()
	if m.untilScrub--; m.untilScrub <= 0 {
		m.scrub()
	}
	s := &m.sites[m.Site]
	if s.perform == nil {
		finished = m.serve(s)
	} else {
		m.Result = s.perform(m.rt, m.operands(s.operands))
	}
	m.sampleIfDue()
	return finished
}

// serve is the part of dispatch that is not an ordinary call of the runtime.
func (m *Machine) serve(s *site) (finished bool) {
	m.Result = rt.Null() // or it would keep the target of a weak reference alive
	switch in := s.instr; {
	case m.Site == encode.Finished:
		return true
	case m.Site == encode.Missing:
		index := int(m.Words[m.target.Callee])
		m.install(index, func() (*lir.Func, error) { return m.lower(index) })
	case in == nil:
		m.reserve(s.fn.values)
	case in.Op == lir.Alloc:
		m.refill(in.Shape, s.fn.lowered.Const(in.Args[0]).Int)
	case in.Op == lir.Runtime:
		s.perform, s.operands = operation.Bind(in.Site), len(in.Site.Types)
		m.Result = s.perform(m.rt, m.operands(s.operands))
	case in.Op == lir.Check:
		m.raised = operation.Failure(m.rt, in.Site, m.operands(len(in.Site.Types)))
		if m.raised != nil {
			return true
		}
		fallthrough
	case in.Op == lir.Trap:
		panic(fmt.Sprintf("in %s: no run should get past `%s`", s.fn.lowered.FuncName(), s.fn.lowered.InstrText(in)))
	}
	return false
}

// markingPause is how long a run sleeps before it looks again whether the collector has
// finished. Go gives the idle thread to the collector, so the time is not lost.
const markingPause = 20 * time.Microsecond

// awaitCollector is called by [run], over and over, for as long as the collector marks.
func awaitCollector(m *Machine) {
	time.Sleep(markingPause)
	m.untilScrub = 0
	m.sampleIfDue()
}
