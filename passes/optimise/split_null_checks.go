package optimise

import (
	"slices"

	"github.com/hkc/hkc/internal/runtime/library"
	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/registry"
)

// SplitNullChecks takes the test for null out of a call or an access whose
// receiver is otherwise of one type. What remains can be resolved statically,
// and cse removes the repeated checks. An item of an array is the usual case.
//
//	%2 = invoke @area %s.1:@Square|null   =>   %3:@Square = nonnull @"Unknown method 'area' on Void" %s.1
//	                                           %2 = invoke @area %3
var SplitNullChecks = &registry.Pass{
	Name: "split-null-checks",
	Doc:  "check a receiver for null apart from its use, where that leaves one type",
	From: mir.IR,
	To:   mir.IR,
	Run:  registry.EachFunc(splitNullChecks).On(onReceiver...),
}

var onReceiver = []op.Code{op.Invoke, op.GetField, op.GetProp, op.SetField, op.Index, op.SetIndex}

func splitNullChecks(_ *registry.Context, f *mir.Func) bool {
	var nulls nullChecker
	return f.Rewrite(func(e *mir.Editor, in *op.Instr) bool {
		if !slices.Contains(onReceiver, in.Op) {
			return false
		}
		if t := f.TypeOf(in.Args[0]); !t.May(op.Nulls) || !t.Keep(^op.Nulls).Exact() || t.May(op.Others) {
			return false
		}
		return nulls.split(e, in)
	})
}

// A nullChecker makes the runtime that words its errors when it first needs it.
type nullChecker struct{ runtime *library.Runtime }

// split puts a check of the first operand before an instruction that fails on null, and
// reports whether it is one.
func (n *nullChecker) split(e *mir.Editor, in *op.Instr) bool {
	if n.runtime == nil {
		n.runtime = library.New(library.Config{})
	}
	failure := tryOnNull(n.runtime, in)
	if failure != nil {
		in.Args[0] = e.Insert(op.Instr{Op: op.NonNull, Name: failure.Message, Args: []op.Value{in.Args[0]}})
	}
	return failure != nil
}

// tryOnNull asks the runtime how the instruction fails on null, if it does.
func tryOnNull(r *library.Runtime, in *op.Instr) *rt.Error {
	var null rt.Value
	_, failure := rt.Try(func() rt.Value {
		switch in.Op {
		case op.Invoke:
			r.FindMethod(null, in.Name, len(in.Args)-1)
		case op.GetField, op.GetProp:
			r.GetProp(null, in.Name)
		case op.SetField:
			r.SetField(null, in.Name, null)
		case op.Apply:
			r.CheckApply(null, len(in.Args)-1)
		case op.Index:
			r.Index(null, null)
		case op.SetIndex:
			r.SetIndex(null, null, null)
		}
		return null
	})
	return failure
}
