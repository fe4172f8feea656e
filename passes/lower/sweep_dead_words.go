package lower

import (
	"github.com/hkc/hkc/irdefs/lir"
	"github.com/hkc/hkc/registry"
)

// SweepDeadWords removes what nothing depends on. Often that is one half of a value.
//
//	%2:ref = load value.ref %p.1, 0          %2:ref = load value.ref %p.1, 0
//	%3:word = load value.payload %p.1, 0     ret %2
//	ret %2                               =>
var SweepDeadWords = &registry.Pass{
	Name: "sweep-dead-words",
	Doc:  "remove instructions, results and parameters that nothing depends on",
	From: lir.IR,
	To:   lir.IR,
	Run:  registry.EachFunc(func(_ *registry.Context, f *lir.Func) bool { return f.RemoveDead() }),
}
