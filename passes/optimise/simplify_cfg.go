package optimise

import (
	"slices"

	"github.com/hkc/hkc/irdefs/builtin"
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/registry"
)

// SimplifyCFG takes the branches that can go only one way, ends a block at a
// `fail` or a built-in that never returns, leads edges past empty blocks, and joins
// a block to its only predecessor.
//
//	b0:                           b0:
//	  branch true, b1, b2           builtin @print 1
//	b1:                             ret 0
//	  builtin @print 1     =>
//	  jump b2
//	b2:
//	  ret 0
var SimplifyCFG = &registry.Pass{
	Name: "simplify-cfg",
	Doc:  "resolve constant branches, skip empty blocks and join straight-line ones",
	From: mir.IR,
	To:   mir.IR,
	Run:  registry.EachFunc(simplifyCFG),
}

func simplifyCFG(_ *registry.Context, f *mir.Func) (changed bool) {
	for _, b := range slices.Backward(f.Blocks) { // so that a chain of empty blocks is skipped whole
		cut, skipped := endAtFailure(f, b), skipEmpty(b)
		changed = resolveBranch(b) || cut || skipped || changed
	}
	if changed {
		f.Tidy()
	}
	if joinBlocks(f) {
		f.Tidy()
		return true
	}
	return changed
}

func endAtFailure(f *mir.Func, b *mir.Block) bool {
	for i := range b.Instrs {
		if in := &b.Instrs[i]; in.Op == op.Fail || in.Op == op.Builtin && builtin.Lookup(in.Name).Result == 0 {
			if i == len(b.Instrs)-1 && b.Kind == mir.Ret && b.Arg == in.Dst {
				return false
			}
			*in = f.Define(*in) // of the empty type, so it adds nothing to the function's
			b.Instrs = b.Instrs[:i+1]
			b.SetRet(in.Dst)
			return true
		}
	}
	return false
}

// maxForwarded bounds the PHI inputs that skipping a block copies to each edge.
const maxForwarded = 8

func skipEmpty(b *mir.Block) (changed bool) {
	for i, e := range b.Edges() {
		next := e.To.Succs[0]
		if e.To.Kind != mir.Jump || len(e.To.Phis)+len(e.To.Instrs) > 0 || e.To.ID <= b.ID || next.To == e.To || len(next.Args) > maxForwarded {
			continue
		}
		if other := b.Succs[1-i]; other.To != next.To {
			b.Succs[i], changed = mir.Edge{To: next.To, Args: slices.Clone(next.Args)}, true
		} else if slices.Equal(other.Args, next.Args) {
			b.SetJump(other)
			return true
		}
	}
	return changed
}

func resolveBranch(b *mir.Block) bool {
	switch {
	case b.Kind != mir.Branch:
		return false
	case b.Arg == op.True:
		b.SetJump(b.Succs[0])
	case b.Arg == op.False:
		b.SetJump(b.Succs[1])
	case len(b.Instrs) > 0 && b.Instrs[len(b.Instrs)-1].Op == op.Not && b.Instrs[len(b.Instrs)-1].Dst == b.Arg:
		b.SetBranch(b.Instrs[len(b.Instrs)-1].Args[0], b.Succs[1], b.Succs[0])
	default:
		return false
	}
	return true
}

func joinBlocks(f *mir.Func) (changed bool) {
	preds := f.PredCounts()
	for _, b := range f.Blocks {
		for b.Kind == mir.Jump && preds[b.Succs[0].To.ID] == 1 {
			next := b.Succs[0].To
			if len(b.Instrs)+len(next.Phis) == 0 {
				b.Instrs, next.Instrs = next.Instrs, nil
			} else {
				b.Instrs = append(append(b.Instrs, mir.Copies(b, next.Phis, b.Succs[0].Args)...), next.Instrs...)
			}
			b.EndLike(next)
			next.SetRet(op.Null) // nothing leads there now
			changed = true
		}
	}
	return changed
}
