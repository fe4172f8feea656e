package jit

import (
	"github.com/hkc/hkc/internal/engine/image"
	"github.com/hkc/hkc/internal/runtime/library"
	"github.com/hkc/hkc/internal/runtime/rt"
)

// sampleIfDue charges the time since the last sample to the place where code has stopped.
func (m *Machine) sampleIfDue() {
	if m.WantsSample() {
		m.takeSample()
	}
}

// takeSample is apart, so that Go inlines the test before it.
//
//go:noinline
func (m *Machine) takeSample() { m.rt.Sampler().Take() }

// appendCalls appends the newest calls in progress to a stack.
func (m *Machine) appendCalls(stack []rt.Frame) []rt.Frame {
	for f := range m.frames {
		if len(stack) >= library.MaxSampledFrames {
			break
		} else if f.site != nil && f.site.instr != nil {
			stack = image.Frames(stack, f.site.fn.lowered.Source, f.site.instr.Pos)
		}
	}
	return stack
}
