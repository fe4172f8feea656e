// Package machine holds the passes that take lir to the instructions of a processor,
// with a register or a place on the stack for each operand. What they give is ready to
// be encoded as it stands.
//
// Both processors share all of them. What differs is a [lir.Target], and a few rules of
// select-instructions.
package machine

import (
	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/lir"
	"github.com/hkc/hkc/registry"
)

// Passes returns the passes of this stage.
func Passes() []*registry.Pass {
	return []*registry.Pass{
		ChooseTarget, ExpandDivision, SelectInstructions, SinkConditions, SweepDeadInstrs, InsertPolls, InsertSamples, LayOutBlocks, AllocateRegisters,
	}
}

// Encodable returns what must be true of code before an engine encodes and runs it.
func Encodable() []*irdefs.Invariant {
	return []*irdefs.Invariant{lir.FlagsFresh, lir.Polled, lir.Allocated, lir.RootsExact}
}

var unallocated = []*irdefs.Invariant{lir.Unallocated}
