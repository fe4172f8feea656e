package lower

import (
	"slices"

	"github.com/hkc/hkc/irdefs/lir"
	"github.com/hkc/hkc/registry"
)

// ThreadBranches leads an arm of a fast path straight to where its result would send it. An
// arm whose result is not known gets a branch of its own.
//
//	b1:                           b1:
//	  jump b3(false)                jump b5
//	b3(%4:bool):             =>   b3(%4:bool):
//	  branch %4, b4, b5             branch %4, b4, b5
var ThreadBranches = &registry.Pass{
	Name: "thread-branches",
	Doc:  "lead an edge past a branch that the edge's values decide",
	From: lir.IR,
	To:   lir.IR,
	Run:  registry.EachFunc(threadBranches).On(lir.Branch),
}

func threadBranches(_ *registry.Context, f *lir.Func) (changed bool) {
	if !slices.ContainsFunc(f.Blocks[1:], onlyBranches) {
		return false
	}
	open := openWays(f)
	for _, b := range slices.Backward(f.Blocks) {
		for i, e := range b.Edges {
			if open[e.To.ID] == [2]bool{} {
				continue
			}
			way, known := decide(f, e)
			if !known && open[e.To.ID] == [2]bool{true, true} && len(e.To.Instrs) == 1 && b.End().Op == lir.Jump && !b.Cold {
				copyBranch(b)
				changed = true
				break
			}
			if !known || !open[e.To.ID][way] || b.EdgeTo(e.To.Edges[way].To) != nil {
				continue
			}
			b.Edges[i], changed = lir.Edge{To: e.To.Edges[way].To, Args: arriving(e, e.To.Edges[way].Args)}, true
		}
	}
	if changed {
		f.Tidy()
	}
	return changed
}

// copyBranch replaces a jump with the branch that it leads to, so that the condition need
// not be kept as a Bool on the way.
func copyBranch(b *lir.Block) {
	e := b.Edges[0]
	b.End().Become(lir.Branch, arriving(e, e.To.End().Args)...)
	b.Edges = nil
	for _, onward := range e.To.Edges {
		b.Edges = append(b.Edges, lir.Edge{To: onward.To, Args: arriving(e, onward.Args)})
	}
}

// onlyBranches reports whether a block has a few parameters, a branch, and at most the
// test of that branch.
func onlyBranches(b *lir.Block) bool {
	if b.End().Op != lir.Branch || len(b.Params) == 0 || len(b.Params)+len(b.Edges[0].Args)+len(b.Edges[1].Args) > 2*maxForwarded {
		return false
	}
	return len(b.Instrs) == 1 || len(b.Instrs) == 2 && lir.SetsFlags(b.Instrs[0].Op) && b.Instrs[0].Dst == b.End().Args[0]
}

// arriving returns what some operands of a block are when control arrives by an edge.
func arriving(e lir.Edge, operands []lir.Value) []lir.Value {
	values := slices.Clone(operands)
	for i, v := range values {
		if at := slices.Index(e.To.Params, v); at >= 0 {
			values[i] = e.Args[at]
		}
	}
	return values
}

// decide returns the edge by which control leaves a block that it enters by e.
func decide(f *lir.Func, e lir.Edge) (way int, known bool) {
	first := &e.To.Instrs[0]
	operands := arriving(e, first.Args)
	condition := operands[0]
	if first.Op != lir.Branch {
		if condition, known = f.Fold(first.Op, operands); !known {
			return 0, false
		}
	}
	if condition == lir.True {
		return 0, true
	}
	return 1, condition == lir.False
}

// openWays says, for each block that only branches, by which of its edges control may
// go on without passing it. What the block defines must be read only in the block itself
// and behind the other edge. A loop's head is never passed, or the loop would gain an entry.
func openWays(f *lir.Func) [][2]bool {
	graph, defined := f.Graph(), f.DefBlocks()
	open := make([][2]bool, len(f.Blocks))
	for _, b := range f.Blocks[1:] {
		if preds := graph.Preds(b.ID); onlyBranches(b) && int(preds[len(preds)-1]) < b.ID {
			for way, e := range b.Edges {
				open[b.ID][way] = len(b.Instrs) == 1 || !slices.Contains(e.Args, b.Instrs[0].Dst)
			}
		}
	}
	for _, user := range f.Blocks {
		user.Operands(func(v *lir.Value) {
			if !v.IsVar() || int(defined[*v]) == user.ID || open[defined[*v]] == [2]bool{} {
				return
			}
			home := f.Blocks[defined[*v]]
			for way, e := range home.Edges {
				behind := len(e.To.Params) == 0 && len(graph.Preds(e.To.ID)) == 1 && graph.Dominates(e.To.ID, user.ID)
				open[home.ID][1-way] = open[home.ID][1-way] && behind
			}
		})
	}
	return open
}
