package steps

import (
	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/step"
	"github.com/hkc/hkc/registry"
)

// DropUnreachable removes the statements after one that never completes, so
// that later passes need not ask what a variable holds where no run goes.
//
//	loop L1 {                  loop L1 {
//	  ret %x.1                   ret %x.1
//	  builtin @print 1    =>   }
//	}
//	ret null
var DropUnreachable = &registry.Pass{
	Name:        "drop-unreachable",
	Doc:         "remove statements that follow a return, an exit or an endless loop",
	From:        step.IR,
	To:          step.IR,
	Establishes: []*irdefs.Invariant{step.NoDeadSteps},
	Breaks:      []*irdefs.Invariant{step.CarriersKnown},
	Run: registry.EachFunc(func(_ *registry.Context, f *step.Func) (changed bool) {
		f.Reach(func(body *[]step.Stmt, from int) { *body, changed = (*body)[:from], true })
		return changed
	}),
}
