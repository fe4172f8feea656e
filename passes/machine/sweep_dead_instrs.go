package machine

import (
	"github.com/hkc/hkc/irdefs/lir"
	"github.com/hkc/hkc/registry"
)

// SweepDeadInstrs removes the operations that selected instructions have covered.
//
//	%2:word = shl %x.1, 3
//	%4:word = addshl %y.3, %x.1, 3   =>   %4:word = addshl %y.3, %x.1, 3
var SweepDeadInstrs = &registry.Pass{
	Name:     "sweep-dead-instrs",
	Doc:      "remove machine instructions that nothing depends on",
	From:     lir.Machine,
	To:       lir.Machine,
	Requires: unallocated,
	Run:      registry.EachFunc(func(_ *registry.Context, f *lir.Func) bool { return f.RemoveDead() }),
}
