package lir

import (
	"slices"

	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/op"
)

func failf(c *irdefs.Checker, f *Func, b *Block, in *Instr, format string, args ...any) {
	pos, text := f.describe(b, in)
	c.Failf(pos, text, format, args...)
}

// Polled lets Go's runtime stop generated code, which it cannot preempt.
var Polled = irdefs.NewInvariant("polled", "each loop, and each function that makes a call, polls",
	func(c *irdefs.Checker, f *Func) {
		polls := func(b *Block) bool {
			return slices.ContainsFunc(b.Instrs, func(in Instr) bool { return in.Op == Poll })
		}
		if f.MakesCalls() && !polls(f.Blocks[0]) {
			failf(c, f, f.Blocks[0], nil, "the function makes calls, and its entry does not poll")
		}
		// Peeling off the blocks that no remaining edge enters leaves only cycles.
		entering := make([]int32, len(f.Blocks))
		for _, b := range f.Blocks {
			for _, e := range b.Edges {
				entering[e.To.ID]++
			}
		}
		var free []*Block
		for _, b := range f.Blocks {
			if b.ID == 0 || polls(b) {
				free, entering[b.ID] = append(free, b), -1
			}
		}
		for i := 0; i < len(free); i++ {
			for _, e := range free[i].Edges {
				if entering[e.To.ID]--; entering[e.To.ID] == 0 {
					free = append(free, e.To)
				}
			}
		}
		if id := slices.IndexFunc(entering, func(n int32) bool { return n > 0 }); id >= 0 {
			failf(c, f, f.Blocks[id], nil, "a loop at or before this block does not poll")
		}
	})

// MakesCalls reports whether f calls a function of the program directly.
func (f *Func) MakesCalls() bool {
	for in := range f.Instrs() {
		if in.Op == Call || in.Op == Protect {
			return true
		}
	}
	return false
}

// FlagsFresh keeps anything from overwriting the condition codes before they are read.
var FlagsFresh = irdefs.NewInvariant("flags-fresh",
	"a comparison sets flags only for the next instruction, moves aside, which is a branch, a check or a select",
	func(c *irdefs.Checker, f *Func) {
		for _, b := range f.Blocks {
			pending := None
			if slices.ContainsFunc(b.Params, func(v Value) bool { return f.ClassOf(v) == Flags }) {
				failf(c, f, b, nil, "a parameter is in the flags")
			}
			for i := range b.Instrs {
				in := &b.Instrs[i]
				for j, v := range in.Args {
					if f.ClassOf(v) == Flags && (v != pending || j > 0 || !in.ReadsFlags()) {
						failf(c, f, b, in, "%s is not in the flags here", f.ValueText(v))
					}
				}
				if in.Op == Move {
					continue
				}
				if pending = None; in.Dst != None && f.ClassOf(in.Dst) == Flags {
					if pending = in.Dst; !SetsFlags(in.Op) {
						failf(c, f, b, in, "this operation sets no flags")
					}
				}
			}
			for _, e := range b.Edges {
				if slices.ContainsFunc(e.Args, func(v Value) bool { return f.ClassOf(v) == Flags }) {
					failf(c, f, b, b.End(), "an edge passes flags")
				}
			}
		}
	})

// ReadsFlags reports whether the instruction's first operand may be in [Flags].
func (in *Instr) ReadsFlags() bool { return in.Op == Branch || in.Op == Check || in.Op == Select }

// Unallocated is what the passes before register allocation need.
var Unallocated = irdefs.NewInvariant("unallocated", "no operand has a location yet", func(c *irdefs.Checker, f *Func) {
	if f.Frame != nil {
		failf(c, f, nil, nil, "registers are allocated")
	}
})

// NeedsEngine reports whether an instruction of mir deals with what only an engine
// has: functions, globals and the layout of objects. It cannot be a [Site].
func NeedsEngine(code op.Code) bool {
	switch code {
	case op.Copy, op.Select, op.Not, op.And, op.Or, op.IIn, op.ToFloat,
		op.Alloc, op.Instance, op.Variant, op.Payload, op.GetSlot, op.SetSlot, op.GetGlobal, op.SetGlobal,
		op.NewCell, op.GetCell, op.SetCell, op.Closure, op.Captured, op.Call, op.Protect, op.Load, op.Store:
		return true
	}
	return false
}

// Fault says why the runtime cannot perform an instruction of mir, or gives "".
func (l *Linkage) Fault(code op.Code, name string, operands int) string {
	if code >= op.NumCodes || NeedsEngine(code) {
		return "the runtime cannot perform this instruction"
	}
	if !op.Takes(code, name, operands) {
		return "the site's instruction does not take these operands"
	}
	return ""
}
