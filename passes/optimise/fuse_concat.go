package optimise

import (
	"slices"

	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/registry"
)

// FuseConcat builds a chain of concatenations in one step, without the strings
// in between. A part that may run a toString, or whose text may change, is not
// moved.
//
//	%3 = concat %a.1, ", "
//	%4 = concat %3, %b.2     =>   %4 = concat %a.1, ", ", %b.2
var FuseConcat = &registry.Pass{
	Name: "fuse-concat",
	Doc:  "build a chain of concatenations in one step",
	From: mir.IR,
	To:   mir.IR,
	Run:  registry.EachFunc(fuseConcat).On(op.Concat),
}

func fuseConcat(_ *registry.Context, f *mir.Func) (changed bool) {
	var uses []int32
	var fused []bool
	for _, b := range f.Blocks {
		var movable map[op.Value]*op.Instr // in this block, so none moves into a loop
		for i := range b.Instrs {
			in := &b.Instrs[i]
			if in.Op != op.Concat {
				continue
			}
			if uses == nil {
				uses, fused = f.UseCounts(), make([]bool, f.NumVars())
			}
			if same, ok := alreadyText(f, in); ok {
				in.BecomeCopy(same)
				changed = true
				continue
			}
			pure := f.Effects(in) == 0
			changed = absorb(in, movable, fused) || changed
			if pure && uses[in.Dst] == 1 {
				if movable == nil {
					movable = map[op.Value]*op.Instr{}
				}
				movable[in.Dst] = in
			}
		}
	}
	if changed {
		f.Filter(func(in *op.Instr) bool { return !fused[in.Dst] })
	}
	return changed
}

// alreadyText recognises `"" + s`, the usual way to convert, when s is a String.
func alreadyText(f *mir.Func, in *op.Instr) (op.Value, bool) {
	first := f.Const(in.Args[0])
	return in.Args[1], len(in.Args) == 2 && first.Kind == op.Strings && first.Text == "" && f.TypeOf(in.Args[1]).Only(op.Strings)
}

func absorb(in *op.Instr, movable map[op.Value]*op.Instr, fused []bool) bool {
	if !slices.ContainsFunc(in.Args, func(v op.Value) bool { return movable[v] != nil }) {
		return false
	}
	var parts []op.Value
	for i, v := range in.Args {
		switch inner := movable[v]; {
		case inner == nil:
			parts = append(parts, v)
		case i == 0: // taking over the list keeps a long chain linear
			parts, fused[v] = inner.Args, true
		default:
			parts, fused[v] = append(parts, inner.Args...), true
		}
	}
	in.Args = parts
	return true
}
