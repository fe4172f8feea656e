package lower

import (
	"github.com/hkc/hkc/irdefs/builtin"
	"github.com/hkc/hkc/irdefs/lir"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/registry"
)

// LowerOperators computes arithmetic, order and truth in place for Integers and for
// Floats. Where nothing else can succeed, the tests of the kinds are checks.
//
//	                                             %4:bool = same %x.1, tag.int
//	%3 = runtime sub(int|null, int):int          check %4 else sub(int|null, int):int ...
//	     %x.1, %x.2, tag.int, 1             =>   %5:word = sub %x.2, 1
var LowerOperators = &registry.Pass{
	Name:   "lower-operators",
	Doc:    "compute arithmetic, order and truth in place for Integers and Floats",
	From:   lir.IR,
	To:     lir.IR,
	Breaks: anyForm(),
	Run: fastPaths(lowerOperator,
		op.Add, op.Sub, op.Mul, op.Div, op.Mod, op.Shl, op.Shr, op.BitAnd, op.BitOr, op.BitXor,
		op.Lt, op.Le, op.Gt, op.Ge, op.Neg, op.BitNot, op.Truthy),
}

func lowerOperator(x *expansion) {
	switch x.site.Op {
	case op.Truthy:
		number := func(args []lir.Pair) lir.Pair { return boolean(truth(&x.Builder, args[0].Payload)) }
		text := func(args []lir.Pair) lir.Pair { return boolean(truth(&x.Builder, x.length(args[0]))) }
		paths := []path{on(number, op.Bools), on(number, op.Ints), on(number, op.Floats), on(text, op.Strings)}
		if x.args[0].Type.May(builtin.References) { // nothing is known, and the last two are rare
			paths = paths[:2]
		}
		x.choose(len(paths) > 2, paths...)
	case op.BitNot:
		x.choose(true, on(func(args []lir.Pair) lir.Pair { return scalar(&x.Builder, x.Op(lir.Xor, args[0].Payload, x.Word(-1))) }, op.Ints))
	case op.Neg:
		x.choose(true, on(x.typed(op.Ints), op.Ints), on(x.typed(op.Floats), op.Floats))
	default:
		lowerBinary(x)
	}
}

// typed returns the body of a path that does the site's operation on one kind.
func (x *expansion) typed(kind op.Kinds) func([]lir.Pair) lir.Pair {
	return func(args []lir.Pair) lir.Pair {
		code, _ := op.Typed(x.site.Op, kind)
		result, _ := compute(&x.Builder, code, args)
		return result
	}
}

func lowerBinary(x *expansion) {
	a, b := x.args[0].Type, x.args[1].Type
	joins := x.site.Op == op.Add && a.Union(b).May(op.Strings)
	if joins && (a.Only(op.Strings) || b.Only(op.Strings)) {
		return
	}
	paths, complete := []path{on(x.typed(op.Ints), op.Ints, op.Ints)}, !joins
	_, hasFloats := op.Typed(x.site.Op, op.Floats)
	switch mixed := x.may(op.Ints, op.Floats) || x.may(op.Floats, op.Ints); {
	case !hasFloats:
		complete = x.site.Op != op.Mod || !a.Union(b).May(op.Floats)
	case op.IsComparison(x.site.Op):
		// An Integer and a Float compare exactly, so only a small one may be converted.
		paths, complete = append(paths, on(x.typed(op.Floats), op.Floats, op.Floats)), !mixed && !x.may(op.Strings, op.Strings)
		if mixed && a.Union(b).Only(op.Numbers|op.Nulls) {
			paths = append(paths, on(x.promoted, op.Numbers, op.Numbers))
		}
		paths = append(paths, on(x.compareBytes, op.Strings, op.Strings))
	case a.Union(b).May(op.Floats):
		paths = append(paths, on(x.promoted, op.Numbers, op.Numbers))
	}
	if a.Union(b).May(builtin.References) && !a.Only(op.Floats) && !b.Only(op.Floats) && !a.Only(op.Strings) && !b.Only(op.Strings) && len(paths) > 1 {
		// Little is known, so the other paths are a guess. Arithmetic keeps one for Floats.
		x.choose(false, paths[0])
		x.rarely()
		paths = paths[1:2]
		complete = complete && !op.IsComparison(x.site.Op)
	}
	x.likely = joins && !a.Union(b).May(builtin.References)
	x.choose(complete, paths...)
}

// promoted does the site's operation on two numbers as Floats.
func (x *expansion) promoted(args []lir.Pair) lir.Pair {
	for i, arg := range args {
		if op.IsComparison(x.site.Op) && arg.Type.May(op.Ints) {
			const exact = 1 << 53
			small := x.Op(lir.Below, x.Op(lir.Add, arg.Payload, x.Word(exact)), x.Word(2*exact))
			x.when(x.Op(lir.Either, x.Is(arg, op.Type{Kinds: op.Floats}), small))
		}
		args[i] = scalar(&x.Builder, x.number(arg))
	}
	return x.typed(op.Floats)(args)
}

// number returns an Integer or a Float as a Float.
func (x *expansion) number(p lir.Pair) lir.Value {
	switch p.Type.Kinds {
	case op.Ints:
		return x.Op(lir.ToFloat, p.Payload)
	case op.Floats:
		return p.Payload
	}
	return x.Op(lir.Select, x.Op(lir.Same, p.Ref, lir.IntTag), x.Op(lir.ToFloat, p.Payload), x.Op(lir.FromBits, p.Payload))
}

// compareBytes orders two Strings whose first bytes differ, or that have no others. Unless one
// is a literal, it goes on to their first words, since what is sorted often starts alike.
func (x *expansion) compareBytes(args []lir.Pair) lir.Pair {
	lengths, firsts, hasLiteral := [2]lir.Value{x.length(args[0]), x.length(args[1])}, make([]lir.Pair, 2), false
	for i, length := range lengths {
		x.when(x.Op(lir.Ne, length, lir.Zero))
		firsts[i] = scalar(&x.Builder, x.byteAt(args[i], lir.Zero))
		_, isLiteral := x.literal(args[i])
		hasLiteral = hasLiteral || isLiteral
	}
	single := x.Op(lir.Eq, x.Op(lir.Or, lengths[0], lengths[1]), x.Word(1))
	decided := x.Op(lir.Either, single, x.Op(lir.Ne, firsts[0].Payload, firsts[1].Payload))
	if hasLiteral {
		x.when(decided)
		return x.typed(op.Ints)(firsts)
	}
	x.either(decided, func() lir.Pair { return x.typed(op.Ints)(firsts) })
	return x.compareWords(args, lengths)
}

// compareWords orders two Strings of at least four bytes that differ within their first eight.
func (x *expansion) compareWords(args []lir.Pair, lengths [2]lir.Value) lir.Pair {
	const half, lowBits = 4, 0x0101010101010101
	var words [2]lir.Value // little-endian, and padded with zeros
	for i, length := range lengths {
		rest := x.Op(lir.Sub, length, x.Word(half))
		x.when(x.Op(lir.Ge, rest, lir.Zero))
		rest = x.Op(lir.Select, x.Op(lir.Lt, rest, x.Word(half)), rest, x.Word(half))
		high := x.Op(lir.Shl, x.Load(lir.Bytes4, args[i].Ref, rest), x.Op(lir.Shl, rest, x.Word(3)))
		words[i] = x.Op(lir.Or, x.Load(lir.Bytes4, args[i].Ref, lir.Zero), high)
	}
	differing := x.Op(lir.Xor, words[0], words[1])
	x.when(x.Op(lir.Ne, differing, lir.Zero))

	// The mask ends with the first byte that differs, which is then the most significant.
	upToFirst := x.Op(lir.Xor, differing, x.Op(lir.Sub, differing, x.Word(1)))
	mask := x.Op(lir.Mul, x.Op(lir.And, upToFirst, x.Word(lowBits)), x.Word(0xFF))
	order := lir.Above
	if x.site.Op == op.Lt || x.site.Op == op.Le {
		order = lir.Below
	}
	return boolean(x.Op(order, x.Op(lir.And, words[0], mask), x.Op(lir.And, words[1], mask)))
}
