package machine

import (
	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/lir"
	"github.com/hkc/hkc/passes/machine/regalloc"
	"github.com/hkc/hkc/registry"
)

// AllocateRegisters gives each operand a location, adds the moves that get it there, and
// lists the references that the collector must see. Package regalloc describes how.
//
//	                                 move %x.1@rbx to @s1
//	%2:word = call @f, %x.1          %2:word@rsi = call @f, %x.1@rbx
//	%3:word = add %2, %x.1      =>   %3:word@rsi = add %2@rsi, %x.1@s1
var AllocateRegisters = &registry.Pass{
	Name:        "allocate-registers",
	Doc:         "give each operand a register or a place on the stack, and list the live references",
	From:        lir.Machine,
	To:          lir.Machine,
	Requires:    []*irdefs.Invariant{lir.Unallocated, lir.FlagsFresh},
	Establishes: []*irdefs.Invariant{lir.Allocated, lir.RootsExact},
	Breaks:      append(lir.Machine.No(lir.Move, lir.Jump), lir.Unallocated),
	Run: registry.EachFunc(func(_ *registry.Context, f *lir.Func) bool {
		regalloc.Allocate(f)
		return true
	}),
}
