package lower

import (
	"github.com/hkc/hkc/irdefs/lir"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/registry"
)

// PruneBlockParams replaces a parameter that always gets the same value with that value.
// This is what unboxes a variable whose every arm gives one kind.
//
//	  jump b3(tag.int, %1)            jump b3(%1)
//	  jump b3(tag.int, %2)       =>   jump b3(%2)
//	b3(%3:ref, %4:word):            b3(%4:word):
var PruneBlockParams = &registry.Pass{
	Name: "prune-block-params",
	Doc:  "replace a block's parameter that always gets one value with that value",
	From: lir.IR,
	To:   lir.IR,
	Run:  registry.EachFunc(pruneBlockParams),
}

// pruneRounds bounds the search: each round can follow parameters through one more loop.
const pruneRounds = 4

func pruneBlockParams(_ *registry.Context, f *lir.Func) bool {
	type incoming struct {
		args []lir.Value
		next int32
	}
	edges, latest := []incoming{{}}, make([]int32, len(f.Blocks))
	for _, b := range f.Blocks {
		for _, e := range b.Edges {
			if len(e.Args) > 0 {
				edges = append(edges, incoming{e.Args, latest[e.To.ID]})
				latest[e.To.ID] = int32(len(edges) - 1)
			}
		}
	}
	renamed, total := make(op.Renaming, f.NumVars()), 0
	only := func(b *lir.Block, i int) (value lir.Value) {
		for at := latest[b.ID]; at != 0; at = edges[at].next {
			if v := renamed.Of(edges[at].args[i]); v != b.Params[i] && v != value {
				if value != lir.None {
					return lir.None
				}
				value = v
			}
		}
		return value
	}
	for round, before := 0, -1; round < pruneRounds && total > before; round++ {
		before = total
		for _, b := range f.Blocks[1:] {
			for i, param := range b.Params {
				if renamed[param] == lir.None {
					if renamed[param] = only(b, i); renamed[param] != lir.None {
						total++
					}
				}
			}
		}
	}
	if total > 0 {
		f.FilterParams(func(param lir.Value) bool { return renamed[param] == lir.None })
		f.Rename(renamed)
	}
	return total > 0
}
