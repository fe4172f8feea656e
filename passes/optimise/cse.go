package optimise

import (
	"cmp"
	"sync"

	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/registry"
)

// CSE reuses the result of an equal operation that has already run on every
// path. One that may fail qualifies too: had it failed, the second would not
// be reached. forward-loads does the same for operations that read state.
//
//	%3 = mul %a.1, %b.2        %3 = mul %a.1, %b.2
//	%4 = mul %a.1, %b.2   =>   %4 = copy %3
var CSE = &registry.Pass{
	Name: "cse",
	Doc:  "reuse the result of an equal operation that dominates",
	From: mir.IR,
	To:   mir.IR,
	Run:  registry.EachFunc(cse),
}

// An expression is what an instruction computes.
type expression struct {
	op    op.Code
	index int32
	name  string
	args  [3]op.Value
}

// expressionOf reports false for an instruction with too many operands.
func expressionOf(in *op.Instr) (e expression, ok bool) {
	e = expression{op: in.Op, index: in.Int, name: in.Name}
	if in.Op == op.NonNull {
		e.name = "" // the message of a check that has passed is of no account
	}
	return e, copy(e.args[:], in.Args) == len(in.Args)
}

// A result is the value of an expression, and the block that computes it.
type result struct {
	value op.Value
	block int32
}

// idleResults keeps empty maps. Those of large functions are left out, as they are slow to clear.
var idleResults = sync.Pool{New: func() any { return map[expression]result{} }}

func cse(_ *registry.Context, f *mir.Func) (changed bool) {
	graph, seen := f.Graph(), idleResults.Get().(map[expression]result)
	same := make(op.Renaming, f.NumVars())
	// In preorder, a result that doesn't dominate this block dominates no later one.
	for _, id := range graph.Preorder() {
		for i := range f.Blocks[id].Instrs {
			in := &f.Blocks[id].Instrs[i]
			same.Apply(in.Args)
			e, ok := expressionOf(in)
			if !ok || in.Op == op.Copy || in.Op == op.Fail || f.Effects(in)&^(op.Fails|op.Guarded) != 0 {
				continue
			}
			earlier, found := seen[e]
			if !found || !graph.Dominates(int(earlier.block), int(id)) || earlier.value == op.None && in.Dst != op.None {
				seen[e] = result{in.Dst, id}
				continue
			}
			in.BecomeCopy(cmp.Or(earlier.value, op.Null))
			if changed = true; in.Dst != op.None && f.Replaces(earlier.value, in.Dst) {
				same[in.Dst] = earlier.value
			}
		}
	}
	if len(seen) < 100 {
		clear(seen)
		idleResults.Put(seen)
	}
	return changed
}
