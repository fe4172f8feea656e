package vm

import (
	"github.com/hkc/hkc/internal/operation"
	"github.com/hkc/hkc/internal/runtime/library"
	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/op"
)

// A Tier is a faster engine that takes over calls from the VM, within one run.
type Tier interface {
	// Attach comes first, with what the two engines share.
	Attach(r *library.Runtime, globals []rt.Value)

	// Wants is asked at the start of each call and of each round of a loop. Depth says how
	// many loops the block lies within.
	Wants(f *mir.Func, at *mir.Block, depth int) bool

	// Finish does the rest of a call that it wants, while so many others are in progress.
	// First it calls take, once, for the values of variables that are live at the block.
	Finish(f *mir.Func, at *mir.Block, calls int, take func(variables []op.Value) []rt.Value) rt.Value
}

// handedOver is the origin of a poll. It has no position, so the VM's frame of a call that
// has been handed over is in no trace.
var handedOver op.Instr

// emitPoll starts a function or a loop with a poll, if anything may want to step in.
func (c *compiler) emitPoll(b *mir.Block) {
	if (b.ID == 0 || c.live.heads[b.ID] > 0) && (c.m.tier != nil || c.m.rt.Cancellable() || c.m.rt.Sampler() != nil) {
		c.origin = &handedOver
		c.emit(instr{op: opPoll, b: reg(b.ID), c: reg(c.live.depths[b.ID])})
	}
}

//go:noinline
func (m *machine) poll(pc *instr, fp frame) (*instr, frame) {
	m.pc, m.fp = pc, fp
	m.rt.Poll()
	if m.sampleDue.Load() != 0 {
		m.sample(pc)
	}
	fn := m.current()
	if m.tier == nil || pc.b == onlySamples || !m.tier.Wants(fn.source, fn.source.Blocks[pc.b], int(pc.c)) {
		return pc, fp
	}
	result := m.tier.Finish(fn.source, fn.source.Blocks[pc.b], rt.MaxDepth-m.spare-1, func(variables []op.Value) []rt.Value {
		values := make([]rt.Value, len(variables))
		for i, v := range variables {
			if loc := fn.location(v); loc.inRegister() {
				values[i] = fp.get(loc.reg())
			} else {
				values[i] = operation.Value(fn.source.Const(loc.constant()))
			}
		}
		clear(fp.window(0, int(fn.window/regSize)-1)) // the registers would keep garbage alive
		return values
	})
	return m.leave(fp, result)
}
