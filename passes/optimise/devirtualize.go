package optimise

import (
	"math/bits"

	"github.com/hkc/hkc/irdefs/builtin"
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/registry"
)

// Devirtualize resolves at compile time each call whose receiver has one proven
// type, and each call of a closure that the same function makes.
//
//	%3 = invoke @length %s.1:string       %3 = builtin @String.length %s.1
//	%4 = invoke @area %q.2:@Square   =>   %4 = call @Square.area %q.2
var Devirtualize = &registry.Pass{
	Name: "devirtualize",
	Doc:  "turn dynamic calls into direct ones where the callee is proven",
	From: mir.IR,
	To:   mir.IR,
	Run:  registry.EachFunc(devirtualize).On(op.Invoke, op.GetProp, op.Apply),
}

func devirtualize(c *registry.Context, f *mir.Func) (changed bool) {
	var defs mir.Defs
	for in := range f.Instrs() {
		switch in.Op {
		case op.Invoke:
			if resolveMethod(f, in) {
				changed = true
			} else if c.WantsRemarks() {
				c.Remarkf(in.Pos, "%s stays dynamic: its receiver is %s", in.Name, f.Decls.TypeText(f.TypeOf(in.Args[0])))
			}
		case op.GetProp:
			changed = resolveGetter(f, in) || changed
		case op.Apply:
			if defs == nil {
				defs = f.Defs()
			}
			if closure := defs.By(op.Closure, in.Args[0]); closure != nil {
				changed = callDirectly(in, f.Decls.Signature(closure.Name)) || changed
			}
		}
	}
	return changed
}

// callDirectly passes null for one missing argument, as a dynamic call does.
func callDirectly(in *op.Instr, callee *op.Func) bool {
	if len(in.Args)+1 == len(callee.Params) {
		in.Args = append(in.Args, op.Null)
	} else if len(in.Args) != len(callee.Params) {
		return false
	}
	in.Op, in.Name = op.Call, callee.Name
	return true
}

func resolveMethod(f *mir.Func, in *op.Instr) bool {
	receiver := f.TypeOf(in.Args[0])
	if !receiver.Exact() {
		return false
	}
	if class := f.Decls.ClassOf(receiver); class != nil {
		if method, named := f.Decls.Resolve(class, in.Name, len(in.Args)-1); named {
			return method != nil && callDirectly(in, method)
		}
	}
	b := builtin.LookupMethod(builtin.Kind(bits.TrailingZeros16(uint16(receiver.Kinds))), in.Name).For(len(in.Args))
	if b == nil || !b.Takes(len(in.Args)) {
		return false
	}
	if in.Op, in.Name = op.Builtin, b.FullName(); in.Dst != op.None {
		f.Narrow(in.Dst, f.ResultType(in, f.TypeOf))
	}
	return true
}

func resolveGetter(f *mir.Func, in *op.Instr) bool {
	receiver := f.TypeOf(in.Args[0])
	if !receiver.Exact() {
		return false
	}
	if class := f.Decls.ClassOf(receiver); class != nil {
		for _, getter := range class.Getters {
			if getter.Name == in.Name {
				return callDirectly(in, f.Decls.Signature(getter.Func))
			}
		}
	}
	in.Op = op.GetField
	return true
}
