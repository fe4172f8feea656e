package optimise

import (
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/registry"
)

// RefineTypes copies a variable into one of a narrower type where a test for null
// or for a type has just held. The code that the test guards reads the copy.
//
//	  %2 = ne %node.1, null           %2 = ne %node.1, null
//	  branch %2, b1, b2               branch %2, b1, b2
//	b1:                        =>   b1:
//	  %3 = getfield @next %node.1     %node.4:@Node = copy %node.1
//	                                  %3 = getfield @next %node.4
var RefineTypes = &registry.Pass{
	Name: "refine-types",
	Doc:  "narrow a variable's type in the code that a type or null test guards",
	From: mir.IR,
	To:   mir.IR,
	Run:  registry.EachFunc(refineTypes).On(op.Is, op.Eq, op.Ne),
}

// A refinement is the narrower copy of a variable. It replaces the variable in the
// blocks that its own block dominates.
type refinement struct {
	block *mir.Block
	of    op.Value
	t     op.Type
	value op.Value  // None until something reads it
	given *op.Value // the operand of the copy, if the block starts with one already
	outer *refinement
}

func refineTypes(_ *registry.Context, f *mir.Func) (changed bool) {
	starts := findRefinements(f)
	if len(starts) == 0 {
		return false
	}
	graph, innermost := f.Graph(), make([]*refinement, f.NumVars())
	lookup := func(v op.Value, b *mir.Block) *refinement {
		for innermost[v] != nil && !graph.Dominates(innermost[v].block.ID, b.ID) {
			innermost[v] = innermost[v].outer
		}
		return innermost[v]
	}
	for _, id := range graph.Preorder() {
		b := f.Blocks[id]
		if t := starts[b]; t != nil && len(graph.Preds(b.ID)) == 1 {
			t.outer = lookup(t.of, b)
			innermost[t.of] = t
			t.adoptCopy(f)
		}
		b.Operands(func(v *op.Value) {
			if !v.IsVar() || lookup(*v, b) == nil || innermost[*v].given == v {
				return
			}
			t := innermost[*v]
			if t.value == op.None {
				t.value = f.NewVar(f.VarName(t.of), t.t)
			}
			*v, changed = t.value, true
		})
	}
	for b, t := range starts {
		if t.value != op.None && t.given == nil {
			b.Instrs = append(mir.Copies(b, []op.Value{t.value}, []op.Value{t.of}), b.Instrs...)
		}
	}
	return changed
}

// adoptCopy reuses the copy that an earlier run has made. Otherwise each run would copy that
// copy, propagate-copies would undo it, and a repeated group would never settle.
func (t *refinement) adoptCopy(f *mir.Func) {
	if len(t.block.Instrs) == 0 {
		return
	}
	if in := &t.block.Instrs[0]; in.Op == op.Copy && in.Args[0] == t.of && in.Dst != op.None && f.TypeOf(in.Dst).Within(t.t) {
		t.value, t.given = in.Dst, &in.Args[0]
	}
}

// findRefinements returns what each branch proves to its successors, where that is an
// exact type and is news.
func findRefinements(f *mir.Func) (starts map[*mir.Block]*refinement) {
	for _, b := range f.Blocks {
		if b.Kind != mir.Branch || len(b.Instrs) == 0 {
			continue
		}
		test := &b.Instrs[len(b.Instrs)-1]
		if test.Dst != b.Arg || len(test.Args) == 0 || !test.Args[0].IsVar() {
			continue
		}
		known := f.TypeOf(test.Args[0])
		for i, t := range outcomes(f, test, known) {
			if t.Exact() && t != known {
				if starts == nil {
					starts = map[*mir.Block]*refinement{}
				}
				starts[b.Succs[i].To] = &refinement{block: b.Succs[i].To, of: test.Args[0], t: t}
			}
		}
	}
	return starts
}

// outcomes returns the type of the tested value if the test holds, and if not.
func outcomes(f *mir.Func, test *op.Instr, known op.Type) [2]op.Type {
	switch {
	case test.Op == op.Is:
		may, must := f.Decls.Tested(test.Name)
		return [2]op.Type{known.Intersect(may), known.Keep(^must.Kinds | op.Classed)}
	case test.Op == op.Eq && test.Args[1] == op.Null:
		return [2]op.Type{known, known.Keep(^op.Nulls)}
	case test.Op == op.Ne && test.Args[1] == op.Null:
		return [2]op.Type{known.Keep(^op.Nulls), known}
	}
	return [2]op.Type{known, known}
}
