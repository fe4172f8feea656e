package optimise

import (
	"slices"

	"github.com/hkc/hkc/internal/operation"
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/registry"
)

// ThreadJumps leads an edge past a block of PHIs when the values on that edge
// already decide where the block goes. Inlined predicates leave such blocks.
//
//	b1:                                  b1:
//	  jump b3                              jump b5
//	b3:                             =>   b3:
//	  %4 = phi [b1: false], [b2: %3]       %4 = phi [b2: %3]
//	  branch %4, b4, b5                    branch %4, b4, b5
var ThreadJumps = &registry.Pass{
	Name: "thread-jumps",
	Doc:  "lead an edge past a block whose outcome the edge's values decide",
	From: mir.IR,
	To:   mir.IR,
	Run:  registry.EachFunc(threadJumps).On(mir.Phi),
}

func threadJumps(_ *registry.Context, f *mir.Func) (changed bool) {
	passable := passableBlocks(f)
	if passable == nil {
		return false
	}
	for _, b := range slices.Backward(f.Blocks) {
		for i, e := range b.Edges() {
			if !passable[e.To.ID] {
				continue
			}
			through := e.To.Clone(func(v op.Value) op.Value {
				if at := slices.Index(e.To.Phis, v); at >= 0 {
					return e.Args[at]
				}
				return v
			}, func(b *mir.Block) *mir.Block { return b })
			if len(through.Instrs) == 1 {
				through.Arg, _ = operation.Fold(f.Func, &through.Instrs[0])
			}
			if through.Arg.IsConst() {
				resolveBranch(through)
			}
			switch {
			case through.Kind == mir.Ret && b.Kind == mir.Jump:
				b.EndLike(through)
			case through.Kind == mir.Jump && through.Succs[0].To != b.Succs[1-i].To:
				b.Succs[i] = through.Succs[0]
			default:
				continue
			}
			changed = true
		}
	}
	if changed {
		f.Tidy()
	}
	return changed
}

// passableBlocks finds the blocks that hold a few PHIs and at most the test of
// their branch, whose values no other block reads. It leaves out the heads of
// loops, which would gain a second entry. It returns nil if there is none.
func passableBlocks(f *mir.Func) (passable []bool) {
	var uses []int32
	for _, b := range f.Blocks {
		onlyTest := len(b.Instrs) == 1 && b.Kind == mir.Branch && b.Instrs[0].Dst == b.Arg
		if len(b.Phis) == 0 || len(b.Phis)+len(b.Succs[0].Args)+len(b.Succs[1].Args) > 2*maxForwarded || len(b.Instrs) > 0 && !onlyTest {
			continue
		}
		if uses == nil {
			uses, passable = f.UseCounts(), make([]bool, len(f.Blocks))
		}
		elsewhere := int32(0)
		for _, phi := range b.Phis {
			elsewhere += uses[phi]
		}
		b.Operands(func(v *op.Value) {
			if slices.Contains(b.Phis, *v) {
				elsewhere--
			}
		})
		passable[b.ID] = elsewhere == 0 && (!onlyTest || uses[b.Arg] == 1)
	}
	for _, b := range f.Blocks {
		for _, e := range b.Edges() {
			if passable != nil && e.To.ID <= b.ID {
				passable[e.To.ID] = false
			}
		}
	}
	return passable
}
