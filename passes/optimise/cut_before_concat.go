package optimise

import (
	"slices"

	"github.com/hkc/hkc/irdefs/builtin"
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/registry"
)

// CutBeforeConcat never writes the end of a concatenation that is only measured
// and then cut off. The runtime appends to a String in place unless some longer
// String was made from it, so a loop that appends and then drops a separator would
// otherwise copy everything in each round.
//
//	%3 = concat %s.1, %x.2                          %3 = concat "", %x.2
//	%4 = builtin @String.length %3                  %4 = iadd (the lengths of %s.1 and %3)
//	%5 = isub %4, 1                            =>   %5 = isub %4, 1
//	%6 = builtin @String.substring %3, 0, %5        %6 = builtin @concat-prefix %s.1, %3, %5
var CutBeforeConcat = &registry.Pass{
	Name: "cut-before-concat",
	Doc:  "leave out the end of a concatenation that is cut off at once",
	From: mir.IR,
	To:   mir.IR,
	Run:  registry.EachFunc(cutBeforeConcat).On(op.Concat),
}

// A cutConcat is a concatenation of which only a prefix and the length are used.
type cutConcat struct {
	head     op.Value
	uses     int32 // those that take the prefix or the length
	prefixes int
}

func cutBeforeConcat(_ *registry.Context, f *mir.Func) bool {
	cuts := findCutConcats(f)
	if len(cuts) == 0 {
		return false
	}
	return f.Rewrite(func(e *mir.Editor, in *op.Instr) bool {
		if cut := cuts[in.Dst]; cut != nil {
			// What remains of the concatenation is its tail.
			cut.head, in.Args[0] = in.Args[0], f.Str("")
			return true
		}
		if in.Op != op.Builtin || len(in.Args) == 0 || cuts[in.Args[0]] == nil {
			return false
		}
		length := func(s op.Value) op.Value {
			return e.Insert(op.Instr{Op: op.Builtin, Name: builtin.StringLength.Name(), Args: []op.Value{s}})
		}
		if head, tail := cuts[in.Args[0]].head, in.Args[0]; takesPrefix(f, in) {
			in.Name, in.Args = builtin.ConcatPrefix.Name(), []op.Value{head, tail, in.Args[2]}
		} else {
			in.Become(op.IAdd, length(head), length(tail))
		}
		return true
	})
}

// findCutConcats looks within each block, so that no work moves into a loop.
func findCutConcats(f *mir.Func) (cuts map[op.Value]*cutConcat) {
	var uses []int32
	for _, b := range f.Blocks {
		if !slices.ContainsFunc(b.Instrs, func(in op.Instr) bool { return takesPrefix(f, &in) }) {
			continue
		}
		if uses == nil {
			uses, cuts = f.UseCounts(), map[op.Value]*cutConcat{}
		}
		local := map[op.Value]*cutConcat{}
		for i := range b.Instrs {
			switch in := &b.Instrs[i]; {
			case in.Op == op.Concat && in.Dst != op.None && in.Args[0].IsVar() && f.TypeOf(in.Args[0]).Only(op.Strings):
				local[in.Dst] = &cutConcat{}
			case in.Op != op.Builtin || len(in.Args) == 0 || local[in.Args[0]] == nil:
			case takesPrefix(f, in):
				local[in.Args[0]].prefixes++
				local[in.Args[0]].uses++
			case builtin.Lookup(in.Name).ID == builtin.StringLength && in.Dst != op.None && f.TypeOf(in.Dst).Only(op.Ints):
				local[in.Args[0]].uses++
			}
		}
		for v, cut := range local {
			if cut.prefixes == 1 && cut.uses == uses[v] {
				cuts[v] = cut
			}
		}
	}
	return cuts
}

// takesPrefix recognises s.substring(0, n) with an Integer n.
func takesPrefix(f *mir.Func, in *op.Instr) bool {
	return in.Op == op.Builtin && len(in.Args) == 3 && in.Args[1] == f.Int(0) && f.TypeOf(in.Args[2]).Only(op.Ints) &&
		builtin.Lookup(in.Name).ID == builtin.StringSubstring
}
