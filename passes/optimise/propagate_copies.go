package optimise

import (
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/registry"
)

// PropagateCopies reads the source of a copy in its place, and removes it. A
// copy that narrows the type of its source stays: it holds a proof.
//
//	%x.2 = copy %1
//	%3 = add %x.2, 1   =>   %3 = add %x.1, 1
var PropagateCopies = &registry.Pass{
	Name: "propagate-copies",
	Doc:  "use the source of each copy in its place",
	From: mir.IR,
	To:   mir.IR,
	Run:  registry.EachFunc(propagateCopies).On(op.Copy),
}

func propagateCopies(_ *registry.Context, f *mir.Func) bool {
	var renaming op.Renaming
	changed := f.Filter(func(in *op.Instr) bool {
		if in.Op != op.Copy || in.Dst == op.None {
			return in.Op != op.Copy
		}
		source := renaming.Of(in.Args[0])
		if !f.Replaces(source, in.Dst) {
			return true
		}
		if renaming == nil {
			renaming = make(op.Renaming, f.NumVars())
		}
		renaming[in.Dst] = source
		f.Inherit(source, in.Dst)
		return false
	})
	if renaming != nil {
		f.Rename(renaming)
	}
	return changed
}
