package lower

import (
	"slices"

	"github.com/hkc/hkc/irdefs/lir"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/registry"
)

// SimplifyBranches takes the branches that can go only one way, drops the checks that
// cannot fail, ends a block at one that must, leads edges past empty blocks, and joins
// a block to its only predecessor.
//
//	b0:                                   b0:
//	  check true else ...                   ret 1
//	  branch false, b1, b2           =>
//	b2:
//	  ret 1
var SimplifyBranches = &registry.Pass{
	Name:   "simplify-branches",
	Doc:    "resolve constant branches and checks, skip empty blocks and join straight-line ones",
	From:   lir.IR,
	To:     lir.IR,
	Breaks: lir.IR.No(lir.Jump, lir.Trap),
	Run:    registry.EachFunc(simplifyBranches),
}

func simplifyBranches(_ *registry.Context, f *lir.Func) (changed bool) {
	for _, b := range slices.Backward(f.Blocks) { // so that a chain of empty blocks is skipped whole
		checks, branch := resolveChecks(b), resolveBranch(b)
		changed = skipEmpty(b) || checks || branch || changed
	}
	if changed {
		f.Tidy()
	}
	changed = joinBlocks(f) || changed
	return f.SpreadCold() || changed
}

func resolveChecks(b *lir.Block) (changed bool) {
	passes := false
	for i := range b.Instrs {
		switch in := &b.Instrs[i]; {
		case in.Op != lir.Check:
		case in.Args[0] == lir.True:
			passes = true
		case in.Args[0] == lir.False && b.Instrs[i+1].Op != lir.Trap:
			b.Instrs, b.Edges, b.Cases = append(b.Instrs[:i+1], lir.Instr{Op: lir.Trap, Pos: in.Pos}), nil, nil
			resolveChecks(b)
			return true
		}
	}
	return passes && b.Filter(func(in *lir.Instr) bool { return in.Op != lir.Check || in.Args[0] != lir.True })
}

func resolveBranch(b *lir.Block) bool {
	end, body := b.End(), b.Body()
	switch {
	case end.Op != lir.Branch:
		return false
	case end.Args[0] == lir.True:
		b.SetJump(b.Edges[0])
	case end.Args[0] == lir.False:
		b.SetJump(b.Edges[1])
	case len(body) > 0 && body[len(body)-1].Op == lir.Not && body[len(body)-1].Dst == end.Args[0]:
		end.Args[0], b.Edges[0], b.Edges[1] = body[len(body)-1].Args[0], b.Edges[1], b.Edges[0]
	default:
		return false
	}
	return true
}

// maxForwarded bounds the arguments that skipping a block copies to each edge.
const maxForwarded = 8

func skipEmpty(b *lir.Block) (changed bool) {
	for i, e := range b.Edges {
		empty := e.To
		if len(empty.Params)+len(empty.Instrs) > 1 || empty.End().Op != lir.Jump || empty.ID <= b.ID {
			continue
		}
		// A cold block stays, since it tells which way the branch usually goes.
		if next := empty.Edges[0]; len(next.Args) <= maxForwarded && b.EdgeTo(next.To) == nil && (!empty.Cold || b.Cold || next.To.Cold) {
			b.Edges[i], changed = lir.Edge{To: next.To, Args: slices.Clone(next.Args)}, true
		}
	}
	return changed
}

func joinBlocks(f *lir.Func) bool {
	var renamed op.Renaming
	preds, kept := f.PredCounts(), f.Blocks[:0:0]
	for _, b := range f.Blocks {
		if preds[b.ID] < 0 { // it has been joined to another
			continue
		}
		for kept = append(kept, b); b.End().Op == lir.Jump && preds[b.Edges[0].To.ID] == 1; {
			next := b.Edges[0].To
			if renamed == nil {
				renamed = make(op.Renaming, f.NumVars())
			}
			for i, param := range next.Params {
				renamed[param] = b.Edges[0].Args[i]
			}
			b.Instrs, b.Edges, b.Cases = append(b.Body(), next.Instrs...), next.Edges, next.Cases
			preds[next.ID] = -1
		}
	}
	if renamed != nil {
		f.SetBlocks(kept)
		f.Rename(renamed)
	}
	return renamed != nil
}
