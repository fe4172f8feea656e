package optimise

import (
	"slices"

	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/registry"
)

// CharCompare compares bytes where the source compares strings of at most one
// byte, such as `s.substring(i, i + 1) == "x"`. Out of range the string is ""
// and the byte -1, and each sorts first, so all six comparisons agree.
//
//	%3 = iadd %i.2, 1
//	%4 = builtin @String.substring %s.1, %i.2, %3        %6 = builtin @String.charCodeAt %s.1, %i.2
//	%5 = eq %4, "x"                                 =>   %5 = ieq %6, 120
var CharCompare = &registry.Pass{
	Name: "char-compare",
	Doc:  "compare one-byte substrings as bytes",
	From: mir.IR,
	To:   mir.IR,
	Run:  registry.EachFunc(charCompare).On(op.Eq, op.Ne, op.Lt, op.Le, op.Gt, op.Ge),
}

func charCompare(_ *registry.Context, f *mir.Func) bool {
	var defs mir.Defs
	return f.Rewrite(func(e *mir.Editor, in *op.Instr) bool {
		if in.Op < op.Eq || in.Op > op.Ge || f.TypeOf(in.Args[0]).Union(f.TypeOf(in.Args[1])).Kinds != op.Strings {
			return false
		}
		if defs == nil {
			defs = f.Defs()
		}
		if !isChar(f, defs, in.Args[0]) || !isChar(f, defs, in.Args[1]) {
			return false
		}
		byteOf := func(v op.Value) op.Value {
			if v.IsVar() {
				return e.Insert(op.Instr{Op: op.Builtin, Name: "String.charCodeAt", Args: slices.Clone(defs[v].Args[:2])})
			}
			if text := f.Const(v).Text; text != "" {
				return f.Int(int64(text[0]))
			}
			return f.Int(-1)
		}
		in.Become(in.Op-op.Eq+op.IEq, byteOf(in.Args[0]), byteOf(in.Args[1]))
		return true
	})
}

// isChar reports whether a String is a constant of at most one byte, or is the
// byte at the place that the first two operands of its definition give.
func isChar(f *mir.Func, defs mir.Defs, v op.Value) bool {
	cut := defs.By(op.Builtin, v)
	switch {
	case cut == nil:
		return v.IsConst() && len(f.Const(v).Text) <= 1
	case cut.Name == "String.charAt":
		return true
	case cut.Name != "String.substring" || len(cut.Args) != 3:
		return false
	}
	fromBase, from := offsetOf(f, defs, cut.Args[1])
	toBase, to := offsetOf(f, defs, cut.Args[2])
	return fromBase == toBase && to-from == 1
}

// offsetOf splits a value into a base and an Integer that is added to it.
func offsetOf(f *mir.Func, defs mir.Defs, v op.Value) (base op.Value, offset int64) {
	if n, ok := f.IntOf(v); ok {
		return op.None, n
	}
	if sum := defs.Of(v); sum != nil && (sum.Op == op.IAdd || sum.Op == op.ISub) {
		if n, ok := f.IntOf(sum.Args[1]); ok && sum.Op == op.IAdd {
			return sum.Args[0], n
		} else if ok {
			return sum.Args[0], -n
		}
	}
	return v, 0
}
