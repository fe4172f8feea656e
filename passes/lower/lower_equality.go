package lower

import (
	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/builtin"
	"github.com/hkc/hkc/irdefs/lir"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/registry"
)

// LowerEquality decides `==` and `!=` in place wherever the halves of the operands, or a
// few bytes of them, are enough.
//
//	                                             %4:word = and %s.2, 4294967295
//	%3 = runtime eq(string, string):bool         %5:bool = eq %4, 2
//	     %s.1, %s.2, "if", 0x400000000000002     branch %5, b1, b2
//	                                        => b1:
//	                                             %6:word = load bytes2 %s.1, 0
//	                                             %7:bool = eq %6, 26217
var LowerEquality = &registry.Pass{
	Name:   "lower-equality",
	Doc:    "decide equality in place from the halves of the operands, or from a few bytes",
	From:   lir.IR,
	To:     lir.IR,
	Breaks: anyForm(),
	Run:    fastPaths(lowerEquality, op.Eq, op.Ne),
}

func lowerEquality(x *expansion) {
	a, b := x.args[0], x.args[1]
	if a.Ref.IsConst() && (a.Payload.IsConst() || b.Ref.IsVar()) && b.Ref != lir.Nil || x.isUnit(a.Type) {
		a, b = b, a
	}
	answer := func(equal lir.Value) lir.Pair {
		if x.site.Op == op.Ne {
			equal = x.Op(lir.Not, equal)
		}
		return boolean(equal)
	}
	decide := func(body func() lir.Value) { x.arm(func() lir.Pair { return answer(body()) }) }
	text, isLiteral := x.literal(b)
	switch {
	case b.Type.Only(op.Nulls):
		decide(func() lir.Value {
			if a.Type.May(op.Others) { // a dead weak reference equals null
				x.when(x.Op(lir.Ne, a.Payload, x.Word(int64(rt.WeakPayload))))
			}
			return x.Op(lir.Same, a.Ref, lir.Nil)
		})
	case x.isUnit(b.Type):
		decide(func() lir.Value { return x.Is(a, b.Type) })
	case isLiteral && len(text) <= maxBytesCompared:
		decide(func() lir.Value {
			x.Tests(a, b.Type, x.when)
			x.when(x.Op(lir.Eq, x.length(a), x.Word(int64(len(text)))))
			return x.startsWith(a, text)
		})
		decide(func() lir.Value { return lir.False })
	case equalsByBits(a.Type, b.Type) || equalsByBits(b.Type, a.Type):
		decide(func() lir.Value {
			same := x.Op(lir.Same, a.Ref, b.Ref)
			if !a.Type.Intersect(b.Type).May(op.Ints | op.Bools) {
				return same
			}
			return x.Op(lir.Both, same, x.Op(lir.Eq, x.Convert(a.Payload, lir.Word), x.Convert(b.Payload, lir.Word)))
		})
	default:
		x.choose(false, on(x.typed(op.Ints), op.Ints, op.Ints))
		if !a.Type.Union(b.Type).May(builtin.References) || a.Type.Only(op.Floats) || b.Type.Only(op.Floats) {
			x.choose(false, on(x.typed(op.Floats), op.Floats, op.Floats))
		}
		x.choose(false, on(func(args []lir.Pair) lir.Pair { return x.equalTexts(args[0], args[1], answer) }, op.Strings, op.Strings))
		x.likely = true
	}
}

// isUnit reports whether all values of a type are equal: those of a variant without payload.
func (x *expansion) isUnit(t op.Type) bool {
	return t.Kinds == op.Variants && t.Class != 0 && len(x.Module.ClassOf(t).Slots) == 0
}

// equalsByBits reports whether a value of type a can equal one of type b only by
// having the same halves.
func equalsByBits(a, b op.Type) bool {
	return a.Only(op.Nulls|op.Ints|op.Bools|op.Arrays|op.Maps|op.Instances|op.Funcs) &&
		(!a.May(op.Ints) || !b.May(op.Floats)) && (!a.May(op.Nulls) || !b.May(op.Others))
}

// equalTexts compares two Strings by their lengths, their addresses and their ends. It leaves
// long ones whose ends agree to the runtime. Where an operand is only perhaps a String, it
// spends less code, and reads one byte at each end.
func (x *expansion) equalTexts(a, b lir.Pair, answer func(equal lir.Value) lir.Pair) lir.Pair {
	length := x.length(a)
	x.either(x.Op(lir.Ne, length, x.length(b)), func() lir.Pair { return answer(lir.False) })
	x.either(x.Op(lir.Same, a.Ref, b.Ref), func() lir.Pair { return answer(lir.True) })
	byEnds := func(field lir.Field) lir.Pair {
		equal := x.equalEnds(field, a, b, length)
		x.when(x.Op(lir.Either, x.Op(lir.Not, equal), x.Op(lir.Le, length, x.Word(2*int64(field.Describe().Width)))))
		return answer(equal)
	}
	if x.args[0].Type.Only(op.Strings|op.Nulls) || x.args[1].Type.Only(op.Strings|op.Nulls) {
		for _, field := range []lir.Field{lir.Bytes8, lir.Bytes4, lir.Bytes2} {
			x.either(x.Op(lir.Ge, length, x.Word(int64(field.Describe().Width))), func() lir.Pair {
				if field == lir.Bytes8 {
					return byEnds(field)
				}
				return answer(x.equalEnds(field, a, b, length))
			})
		}
	}
	x.either(x.Op(lir.Eq, length, lir.Zero), func() lir.Pair { return answer(lir.True) })
	return byEnds(lir.Bytes1)
}
