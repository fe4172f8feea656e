package vm

import (
	"github.com/hkc/hkc/internal/operation"
	"github.com/hkc/hkc/internal/runtime/rt"
)

// general runs the mir instruction that the one at pc came from.
func (m *machine) general(pc *instr, fp frame) (*instr, frame) {
	m.pc, m.fp = pc, fp
	fn, in := m.current(), m.origin()
	args := fp.window(fn.window, len(in.Args))
	for i, v := range in.Args {
		if loc := fn.location(v); loc.inRegister() {
			args[i] = fp.get(loc.reg())
		} else {
			args[i] = operation.Value(fn.source.Const(loc.constant()))
		}
	}
	if pc.op.branches() {
		return pc.jumpIf(operation.Apply(m.rt, in, args).Bool() == pc.when), fp
	}
	return m.finishAllocated(operation.Apply(m.rt, in, args))
}

// finishAllocated is [machine.finish] for a result that may be newly allocated.
func (m *machine) finishAllocated(result rt.Value) (*instr, frame) {
	m.allocated(result)
	return m.finish(result)
}

// finish stores the result of an instruction that has called the runtime, which
// may have called back and moved the stack.
func (m *machine) finish(result rt.Value) (*instr, frame) {
	m.fp.set(m.pc.a, result)
	return m.pc, m.fp
}
