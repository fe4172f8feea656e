package continuations

import (
	"github.com/hkc/hkc/irdefs/join"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/registry"
)

// PruneEnv removes the env parameters that no operation reads, however often
// they are passed along. Here x is overwritten before it is read.
//
//	loop_step.0(%i.3, %x.4):               loop_step.0(%i.3):
//	  %x.5 = mul %i.3, 2                     %x.5 = mul %i.3, 2
//	  ...                             =>     ...
//	  goto loop_step.0(%i.6, %x.5)           goto loop_step.0(%i.6)
var PruneEnv = &registry.Pass{
	Name: "prune-env",
	Doc:  "remove env parameters that nothing reads",
	From: join.IR,
	To:   join.IR,
	Run:  registry.EachFunc(pruneEnv),
}

func pruneEnv(_ *registry.Context, f *join.Func) (changed bool) {
	live := op.NewLiveness(f.Func)
	defer live.Release()
	f.Walk(func(k *join.Cont, within *join.Boundary) {
		k.Operands(func(v *op.Value) { live.Need(*v) })
		for i, call := range k.Transfers() {
			for j, param := range k.Callee(i, within).Env {
				live.NeedFor(param, call.Args[j])
			}
		}
	})
	live.Solve()

	f.Walk(func(k *join.Cont, within *join.Boundary) {
		for i, call := range k.Transfers() {
			k.Calls[i].Args = op.KeepArgs(call.Args, k.Callee(i, within).Env, live.Needed)
			changed = changed || len(k.Calls[i].Args) < len(call.Args)
		}
	})
	if changed {
		f.Walk(func(k *join.Cont, _ *join.Boundary) { k.Env = op.KeepArgs(k.Env, k.Env, live.Needed) })
	}
	return changed
}
