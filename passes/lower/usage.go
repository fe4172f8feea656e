package lower

import (
	"github.com/hkc/hkc/irdefs/builtin"
	"github.com/hkc/hkc/irdefs/lir"
	"github.com/hkc/hkc/irdefs/op"
)

// A usage is what a function does with one reference. It guides the choice between ways
// of making an object that are all correct.
type usage struct {
	added     op.Kinds // the items that it pushes onto the array
	additions int32    // how many instructions push onto the array, or set a key of the map
	passed    bool     // it is an argument of a call
	kept      bool     // it may outlive the function's use of it
}

// survey returns the usage of each variable of a function.
func survey(f *lir.Func) []usage {
	uses := make([]usage, f.NumVars())
	keep := func(values []lir.Value, passed bool) {
		for _, v := range values {
			if v.IsVar() {
				uses[v].kept, uses[v].passed = true, uses[v].passed || passed
			}
		}
	}
	for _, b := range f.Blocks {
		for i := range b.Instrs {
			switch in := &b.Instrs[i]; in.Op {
			case lir.Load, lir.Same, lir.Differ, lir.Check:
			case lir.Runtime:
				noteAddition(uses, in)
				if !onlyInspects(in.Site) {
					keep(in.Args, false)
				}
			default:
				keep(in.Args, in.Op == lir.Call)
			}
		}
		for _, e := range b.Edges {
			keep(e.Args, false)
		}
	}
	return uses
}

// onlyInspects reports whether a site can neither store an operand nor give back a part of one
// that is a String.
func onlyInspects(site *lir.Site) bool {
	return site.ReadOnly && (site.Result.Only(unboxable|op.Nulls) || site.Op == op.Builtin && builtin.Lookup(site.Name).ID == builtin.MapGet)
}

func noteAddition(uses []usage, in *lir.Instr) {
	if in.Site.Op != op.Builtin || len(in.Args) == 0 || !in.Args[0].IsVar() {
		return
	}
	switch u := &uses[in.Args[0]]; builtin.Lookup(in.Site.Name).ID {
	case builtin.ArrayPush, builtin.MapSet, builtin.MapSetQuiet:
		u.added |= in.Site.Types[len(in.Site.Types)-1].Kinds
		u.additions++
	}
}

// usage returns what the function does with the result of the site.
func (x *expansion) usage() usage { return x.uses[x.dst] }
