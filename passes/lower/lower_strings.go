package lower

import (
	"encoding/binary"
	"math"

	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/builtin"
	"github.com/hkc/hkc/irdefs/lir"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/registry"
)

// LowerStrings measures, cuts and reads strings in place.
//
//	                                                 %5:word = and %s.2, 4294967295
//	%4 = runtime builtin @String.charCodeAt          %6:bool = below %i.3, %5
//	     (string, int):int ...                  =>   branch %6, b1, b2
//	                                               b1:
//	                                                 %7:word = load bytes1 %s.1, %i.3
var LowerStrings = &registry.Pass{
	Name:   "lower-strings",
	Doc:    "measure, cut and read strings in place",
	From:   lir.IR,
	To:     lir.IR,
	Breaks: anyForm(),
	Run: surveyedPaths(map[builtin.ID]func(*expansion){
		builtin.StringCharCodeAt: charCodeAt, builtin.StringCharAt: charAt, builtin.StringSubstring: substring,
		builtin.StringStartsWith: hasPrefix,
		builtin.StringIndexOf: func(x *expansion) {
			x.searchLiteral(func(found lir.Value) lir.Value { return x.Op(lir.Sub, found, x.Word(1)) })
		},
		builtin.StringContains: func(x *expansion) {
			x.searchLiteral(func(found lir.Value) lir.Value { return x.Op(lir.Ne, found, lir.Zero) })
		},
		builtin.StringLength: func(x *expansion) {
			x.only(func(args []lir.Pair) lir.Pair { return scalar(&x.Builder, x.length(args[0])) }, op.Strings)
		},
		builtin.StringIsEmpty: func(x *expansion) {
			x.only(func(args []lir.Pair) lir.Pair { return boolean(x.Op(lir.Eq, x.length(args[0]), lir.Zero)) }, op.Strings)
		},
	}),
}

func (x *expansion) length(s lir.Pair) lir.Value {
	return x.Op(lir.And, x.Convert(s.Payload, lir.Word), x.Word(lir.LowHalf))
}

func (x *expansion) lengthWithin(s lir.Pair, least, most int64) lir.Value {
	return x.Op(lir.BelowEq, x.Op(lir.Sub, x.length(s), x.Word(least)), x.Word(most-least))
}

// equalEnds returns whether two Strings of one length agree in their first and their last
// bytes, as many at each end as a field has. They must be no shorter than that.
func (x *expansion) equalEnds(field lir.Field, a, b lir.Pair, length lir.Value) lir.Value {
	differences := func(at lir.Value) lir.Value { return x.Op(lir.Xor, x.Load(field, a.Ref, at), x.Load(field, b.Ref, at)) }
	last := x.Op(lir.Sub, length, x.Word(int64(field.Describe().Width)))
	return x.Op(lir.Eq, x.Op(lir.Or, differences(lir.Zero), differences(last)), lir.Zero)
}

// literal returns the text of a String that is a constant.
func (x *expansion) literal(s lir.Pair) (string, bool) {
	c := x.Const(s.Ref)
	payload, known := x.WordOf(s.Payload)
	if !known || c.Kind != lir.TextConst || int(payload&lir.LowHalf) > len(c.Text) {
		return "", false
	}
	return c.Text[:payload&lir.LowHalf], true
}

// byteAt returns a byte that is in range.
func (x *expansion) byteAt(s lir.Pair, i lir.Value) lir.Value {
	text, _ := x.literal(s)
	if at, ok := x.WordOf(i); ok && uint64(at) < uint64(len(text)) {
		return x.Word(int64(text[at]))
	}
	return x.Load(lir.Bytes1, s.Ref, i)
}

// cut returns so many bytes of a String, at least one, from a place in range.
func (x *expansion) cut(s lir.Pair, from, count lir.Value) lir.Pair {
	return lir.Pair{Ref: x.Op(lir.Offset, s.Ref, from), Payload: x.Op(lir.Or, count, x.Word(lir.KindBits(op.Strings))), Type: s.Type}
}

func (x *expansion) emptyString() lir.Pair { return x.Literal(op.Const{Kind: op.Strings}) }

// atIndex gives what inRange makes of a String and a position in it, or else outside.
func (x *expansion) atIndex(outside lir.Pair, inRange func(s lir.Pair, i lir.Value) lir.Pair) {
	if args := x.checked(op.Strings, op.Ints); args != nil {
		x.arm(func() lir.Pair {
			x.when(x.Op(lir.Below, args[1].Payload, x.length(args[0])))
			return inRange(args[0], args[1].Payload)
		})
		x.rarely()
		x.otherwise(outside)
	}
}

func charCodeAt(x *expansion) {
	x.atIndex(scalar(&x.Builder, x.Word(-1)), func(s lir.Pair, i lir.Value) lir.Pair { return scalar(&x.Builder, x.byteAt(s, i)) })
}

// charAt takes a byte that may be kept from a constant, so that it keeps no String alive.
func charAt(x *expansion) {
	x.atIndex(x.emptyString(), func(s lir.Pair, i lir.Value) lir.Pair {
		if x.usage().kept && s.Ref.IsVar() {
			s, i = x.Literal(op.Const{Kind: op.Strings, Text: rt.EveryByte}), x.byteAt(s, i)
		}
		return x.cut(s, i, x.Word(1))
	})
}

// substring leaves an empty result, a start before the string, and a piece that [rt.Runtime.Cut]
// would copy if it may be kept, to the runtime.
func substring(x *expansion) {
	x.only(func(args []lir.Pair) lir.Pair {
		from, to := args[1].Payload, x.length(args[0])
		if len(args) == 3 {
			to = x.Op(lir.Select, x.Op(lir.Lt, args[2].Payload, to), args[2].Payload, to)
			x.when(x.Op(lir.Gt, to, lir.Zero))
		}
		x.when(x.Op(lir.Below, from, to))
		count := x.Op(lir.Sub, to, from)
		if x.usage().kept && args[0].Ref.IsVar() {
			length, used := x.length(args[0]), x.part(lir.RunUsedLength, x.run())
			most := x.Op(lir.Add, x.shifted(count, rt.PieceShift), x.Word(rt.PieceSlack))
			x.when(x.Op(lir.Either, x.Op(lir.Eq, length, used), x.Op(lir.Le, length, most)))
		}
		return x.cut(args[0], from, count)
	}, []op.Kinds{op.Strings, op.Ints, op.Ints}[:len(x.args)]...)
}

// maxBytesCompared is the longest literal that is compared in place.
const maxBytesCompared = 16

// startsWith returns whether a String that is long enough starts with a short text. Two
// loads that may overlap cover it.
func (x *expansion) startsWith(s lir.Pair, text string) lir.Value {
	if text == "" {
		return lir.True
	}
	field := lir.Bytes1
	for _, wider := range []lir.Field{lir.Bytes2, lir.Bytes4, lir.Bytes8} {
		if int(wider.Describe().Width) <= len(text) {
			field = wider
		}
	}
	width := int(field.Describe().Width)
	equalAt := func(at int) lir.Value {
		var bytes [8]byte
		copy(bytes[:], text[at:at+width])
		return x.Op(lir.Eq, x.Load(field, s.Ref, x.Word(int64(at))), x.Word(int64(binary.LittleEndian.Uint64(bytes[:]))))
	}
	if width == len(text) {
		return equalAt(0)
	}
	return x.Op(lir.Both, equalAt(0), equalAt(len(text)-width))
}

func hasPrefix(x *expansion) {
	prefix, ok := x.literal(x.args[1])
	if !ok || len(prefix) > maxBytesCompared {
		return
	}
	if args := x.checked(op.Strings, op.AnyKind); args != nil {
		x.arm(func() lir.Pair {
			x.when(x.Op(lir.Ge, x.length(args[0]), x.Word(int64(len(prefix)))))
			return boolean(x.startsWith(args[0], prefix))
		})
		x.otherwise(boolean(lir.False))
	}
}

// searchLiteral looks up in a table where one byte is in a literal. This is how programs
// classify characters: "0123456789".indexOf(c). The answer gets one more than the first
// position, or 0.
func (x *expansion) searchLiteral(answer func(found lir.Value) lir.Value) {
	text, ok := x.literal(x.args[0])
	if !ok || len(text) > math.MaxUint8 {
		return
	}
	var table [256]byte
	for i := len(text) - 1; i >= 0; i-- {
		table[text[i]] = byte(i + 1)
	}
	x.choose(false, on(func(args []lir.Pair) lir.Pair {
		x.when(x.Op(lir.Eq, x.length(args[1]), x.Word(1)))
		positions := x.Intern(lir.Const{Kind: lir.TextConst, Text: string(table[:])})
		return scalar(&x.Builder, answer(x.Load(lir.Bytes1, positions, x.byteAt(args[1], lir.Zero))))
	}, op.Strings, op.Strings))
}
