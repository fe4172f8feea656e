package jit

import (
	"github.com/hkc/hkc/internal/engine/jit/encode"
	"github.com/hkc/hkc/irdefs/lir"
)

// scrubEvery is how many calls of Go pass between two scrubs, besides one for each frame.
// There is also one after each collection.
const scrubEvery = 1 << 10

// scrub clears the references that generated code has left behind and no longer needs, so
// that they do not keep garbage alive. Code would be slower if it did that itself.
func (m *Machine) scrub() {
	m.untilScrub = scrubEvery
	top, limit := m.top(), m.limit()
	if floor := max(limit-encode.RedZone, 0); floor < top {
		clear(m.stack[floor:top])
		m.Limit = m.stack.address(max(limit, top-headroom))
	}
	m.stack[top].ref = nil
	for f := range m.frames {
		m.untilScrub++
		out, spill, roots := f.live()
		for i := out; i < len(f.slots); i++ {
			if f.slots[i].ref != nil && (i < spill || !roots.Has(i-spill)) {
				f.slots[i].ref = nil
			}
		}
	}
	if s := &m.sites[m.Site]; s.instr != nil {
		var saved lir.Registers
		for _, h := range s.instr.At.Saved {
			if s.fn.lowered.ClassOf(h.Value) == lir.Ref {
				saved |= 1 << h.At.Index()
			}
		}
		for r := range m.Refs {
			if !saved.Has(r) {
				m.Refs[r] = nil
			}
		}
	}
}

// live says which slots of a frame hold a reference that is needed: the first so many, which
// are arguments, and the roots, which count from another.
func (f frame) live() (out, spill int, roots lir.Bitset) {
	switch {
	case f.bridge != nil:
		return f.bridge.refs, 0, nil
	case f.site.instr == nil:
		return 0, 0, nil
	}
	in := f.site.instr
	if in.Site != nil {
		out = len(in.Site.Types)
	}
	for _, at := range in.At.Args {
		if at.Area() == lir.Out && at.Index()%2 == 0 {
			out++
		}
	}
	return out, f.site.fn.lowered.Frame.Out, in.At.Roots
}
