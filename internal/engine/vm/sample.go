package vm

import (
	"github.com/hkc/hkc/internal/engine/image"
	"github.com/hkc/hkc/internal/runtime/library"
	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/builtin"
	"github.com/hkc/hkc/irdefs/op"
)

// onlySamples stands in place of the block of a poll that is there for the profiler alone.
const onlySamples reg = -1

// emitSample follows a call of the library with a poll, so that its time is charged to it.
func (c *compiler) emitSample(in *op.Instr) {
	if c.m.rt.Sampler() == nil {
		return
	}
	if in.Op == op.Builtin && !c.f.Cheap(in) || in.Op == op.Invoke && len(builtin.MethodsNamed(in.Name)) > 0 {
		c.origin = in
		c.emit(instr{op: opPoll, b: onlySamples})
	}
}

// sample answers the profiler at a poll.
func (m *machine) sample(poll *instr) {
	if m.polledAt = m.origin().Pos; poll.b != onlySamples {
		m.polledAt = m.current().source.Blocks[poll.b].Pos
	}
	m.rt.Sampler().Take()
	m.polledAt = 0
}

// appendCalls appends the newest calls in progress to a stack. A call that has been handed
// over has no position, and is left to the engine that has it.
func (m *machine) appendCalls(stack []rt.Frame) []rt.Frame {
	pc, fp := m.pc, m.fp
	for pos := m.polledAt; m.offset(0) > 1 && len(stack) < library.MaxSampledFrames; pos = 0 {
		if f := m.current().source; f != nil {
			if in := m.origin(); in != nil && pos == 0 {
				pos = in.Pos
			}
			if pos != 0 {
				stack = image.Frames(stack, f.Func, pos)
			}
		}
		h := m.fp.header()
		m.pc, m.fp = h.call, m.fp.shift(-h.back)
	}
	m.pc, m.fp = pc, fp
	return stack
}
