package optimise

import (
	"slices"

	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/registry"
)

// PrunePhis removes each PHI whose inputs are all one value, or itself.
//
//	%n.3 = phi [b0: %n.1], [b2: %n.3]   =>   %n.3 = copy %n.1
var PrunePhis = &registry.Pass{
	Name: "prune-phis",
	Doc:  "replace PHIs that can have only one value",
	From: mir.IR,
	To:   mir.IR,
	Run:  registry.EachFunc(prunePhis).On(mir.Phi),
}

// prunePhis is optimistic, so that it sees through the PHIs of nested loops: it
// takes each PHI for its first input, and retracts that when another differs.
func prunePhis(_ *registry.Context, f *mir.Func) bool {
	if !slices.ContainsFunc(f.Blocks, func(b *mir.Block) bool { return len(b.Phis) > 0 }) {
		return false
	}
	same := make(op.Renaming, f.NumVars())
	differs := make([]bool, f.NumVars())
	for round := 0; !agree(f, same, differs); round++ {
		if clear(same); round == maxPhiRounds {
			return false
		}
	}
	for _, b := range f.Blocks {
		var copies []op.Instr
		for _, phi := range b.Phis {
			if !differs[phi] {
				copies = append(copies, mir.Copies(b, []op.Value{phi}, []op.Value{same[phi]})...)
			}
		}
		b.Instrs = slices.Insert(b.Instrs, 0, copies...)
	}
	return f.FilterPhis(func(phi op.Value) bool { return differs[phi] })
}

// A value that shifts through n variables takes n rounds to settle. Giving up
// keeps the pass linear.
const maxPhiRounds = 16

// agree makes one sweep, and reports whether none of its assumptions was retracted.
func agree(f *mir.Func, same op.Renaming, differs []bool) bool {
	stood := true
	for _, b := range f.Blocks {
		for _, e := range b.Edges() {
			for i, phi := range e.To.Phis {
				switch input := same.Of(e.Args[i]); {
				case differs[phi]:
				case same[phi] == op.None:
					same[phi] = input
				case same[phi] != input:
					// Only along a backward edge has the assumption been used already.
					same[phi], differs[phi], stood = op.None, true, stood && e.To.ID > b.ID
				}
			}
		}
	}
	return stood
}
