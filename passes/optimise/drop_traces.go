package optimise

import (
	"github.com/hkc/hkc/irdefs/builtin"
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/registry"
)

// DropTraces marks a protect whose failure is only tested and asked for its message, as that of
// a plain `catch` is. No error that arises below it can reach the user with its stack trace, so
// an engine need not collect one.
//
//	%2 = protect %1                      %2 = protect untraced %1
//	%3 = builtin @failed %2       =>     %3 = builtin @failed %2
//	branch %3, b1, b2                    branch %3, b1, b2
var DropTraces = &registry.Pass{
	Name: "drop-traces",
	Doc:  "mark the handlers that never raise an error again, so that it needs no stack trace",
	From: mir.IR,
	To:   mir.IR,
	Run:  registry.EachFunc(dropTraces).On(op.Protect),
}

func dropTraces(c *registry.Context, f *mir.Func) (changed bool) {
	defs, graph := f.Defs(), f.Graph()
	testedAt := map[op.Value]*mir.Block{} // by outcome: the block that branches on its failure
	for _, b := range f.Blocks {
		if test := defs.By(op.Builtin, b.Arg); b.Kind == mir.Branch && test != nil && test.Name == builtin.Failed.Name() {
			testedAt[test.Args[0]] = b
		}
	}
	mayRaise := map[op.Value]bool{}
	for _, b := range f.Blocks {
		use := func(to *mir.Block, values ...op.Value) {
			for _, v := range values {
				if defs.By(op.Protect, v) == nil {
					continue
				}
				if test := testedAt[v]; test != nil {
					succeeded := test.Succs[1].To
					if b == test && to == succeeded || len(graph.Preds(succeeded.ID)) == 1 && graph.Dominates(succeeded.ID, b.ID) {
						continue
					}
				}
				mayRaise[v] = true
			}
		}
		for _, in := range b.Instrs {
			if in.Op != op.Builtin || in.Name != builtin.Failed.Name() && in.Name != builtin.FailureMessage.Name() {
				use(nil, in.Args...)
			}
		}
		use(nil, b.Arg)
		for _, e := range b.Edges() {
			use(e.To, e.Args...)
		}
	}
	for in := range f.Instrs() {
		if in.Op == op.Protect && in.Int != op.Untraced && !mayRaise[in.Dst] {
			c.Remarkf(in.Pos, "an error that is caught here needs no stack trace")
			in.Int, changed = op.Untraced, true
		}
	}
	return changed
}
