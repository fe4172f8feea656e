package jit

import (
	"unsafe"

	"github.com/hkc/hkc/internal/engine/image"
	"github.com/hkc/hkc/internal/engine/jit/encode"
	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/lir"
)

// A stack is where generated code keeps its frames; see [lir.Location]. It grows downward.
//
// The use of unsafe is sound because a slot has the layout of an [rt.Value], and because the
// collector scans the whole slice: even a reference that no frame needs any more stays valid.
// No frame holds an address within the stack, so it can move.
type stack []slot

type slot struct {
	ref  unsafe.Pointer
	word uintptr
}

// Sizes of the stack, in values.
const (
	firstStack = 1 << 9
	maxStack   = rt.MaxStackBytes / encode.ValueBytes
	headroom   = 1 << 7 // how far the limit runs ahead of need, at least
)

func (s stack) address(i int) uintptr { return uintptr(unsafe.Pointer(&s[i])) }

// top returns the slot that holds the return address of the newest frame, which starts after it.
func (m *Machine) top() int { return int((m.SP - m.stack.address(0)) / encode.ValueBytes) }

func (m *Machine) setTop(i int) { m.SP = uintptr(unsafe.Pointer(&m.stack[i].word)) }

// limit returns the slot below which, the red zone aside, the stack is clear.
func (m *Machine) limit() int { return int((m.Limit - m.stack.address(0)) / encode.ValueBytes) }

// operands returns the values at the bottom of the newest frame.
func (m *Machine) operands(n int) []rt.Value {
	first := m.top() + 1
	return unsafe.Slice((*rt.Value)(unsafe.Pointer(&m.stack[first])), n)
}

// reserve lowers the limit to make room for so many more values, and fails if calls nest
// too deep. No call counts itself: frames are counted here, once there could be too many.
func (m *Machine) reserve(values int) {
	top := m.top()
	if top-values >= m.limit() {
		return
	}
	used, ahead := len(m.stack)-top, headroom
	if ahead += used / 8; m.elsewhere+used+ahead > rt.MaxDepth {
		depth := m.elsewhere + m.depth()
		if depth > rt.MaxDepth {
			m.excess = depth - rt.MaxDepth
			panic(rt.StackOverflow())
		}
		ahead = min(ahead, headroom+(rt.MaxDepth-depth)*(used/max(depth-m.elsewhere, 1)))
	}
	if need := used + values + ahead + encode.RedZone; need > len(m.stack) {
		if used+values > maxStack {
			panic(rt.StackTooLarge())
		}
		length := max(min(2*len(m.stack), maxStack+maxStack/4), need)
		rt.CheckAlloc(length * encode.ValueBytes)
		grown := make(stack, length)
		copy(grown[length-used:], m.stack[top:])
		m.stack, top = grown, length-used
		m.setTop(top)
	}
	m.Limit = m.stack.address(top - values - ahead)
}

// A frame is a call in progress.
type frame struct {
	top    int // the slot before its first
	slots  stack
	site   *site   // where its function is, or nil
	bridge *bridge // if it is one
}

// frames yields the calls in progress, newest first.
func (m *Machine) frames(yield func(frame) bool) {
	at, bridges := &m.sites[m.Site], m.bridges
	var lastReturn uintptr
	for top := m.top(); len(bridges) > 0; {
		f, values := frame{top: top, site: at}, 1
		if at == &m.sites[encode.Finished] {
			f.site, f.bridge, bridges = nil, &bridges[len(bridges)-1], bridges[:len(bridges)-1]
			values = f.bridge.values
		} else if at.instr != nil {
			values = at.fn.values
		}
		if f.slots = m.stack[top+1:][:values]; !yield(f) {
			return
		}
		// A recursion returns to one place many times, and needs no search. The stub that
		// calls for Go is not among the sites, and so gets the first, which stands for a bridge.
		if top += values; f.bridge != nil {
			at, lastReturn = &m.sites[f.bridge.caller], 0
		} else if returnsTo := m.stack[top].word; returnsTo != lastReturn {
			at, lastReturn = &m.sites[m.callSites[returnsTo]], returnsTo
		}
	}
}

// depth counts the functions that have been called and have not returned.
func (m *Machine) depth() (n int) {
	for f := range m.frames {
		if f.site != nil {
			n++
		}
	}
	return n
}

// unwind moves frames into the trace of an error, up to the newest protect or call from Go.
// It reports whether that is a protect, which then goes on with the failure.
func (m *Machine) unwind(err *rt.Error) (caught bool) {
	var trace []rt.Frame
	for f := range m.frames {
		if f.site == nil {
			break
		}
		in := f.site.instr
		if in != nil && in.Op == lir.Protect && !err.Fatal {
			m.setTop(f.top)
			m.Result = rt.Failure(err)
			return true
		}
		if m.excess--; m.excess < 0 && in != nil && !err.Exited {
			trace = image.Frames(trace[:0], f.site.fn.lowered.Source, in.Pos)
			err.Trace.Add(trace...)
		}
	}
	return false
}
