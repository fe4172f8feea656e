package lower

import (
	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/lir"
)

// A mapKey is a key as [LowerMaps] looks for it. This file computes the words that
// [rt.KeyWord] describes.
type mapKey struct {
	word lir.Value

	// equals compares the key with a stored one that has its word, and so its length. It is
	// nil if the word holds the whole key.
	equals func(stored lir.Pair) lir.Value

	// hasOneWord returns whether some keys could hold this one under no other word. It is nil
	// if that is certain.
	hasOneWord func(keys lir.Value) lir.Value
}

// constantKey reports false unless a value is a literal String that can be compared in place,
// and that spells no Integer.
func (x *expansion) constantKey(s lir.Pair) (mapKey, bool) {
	text, ok := x.literal(s)
	word, exact := rt.KeyWord(text)
	if !ok || word == 0 || len(text) > maxBytesCompared {
		return mapKey{}, false
	}
	key := mapKey{word: x.Word(int64(word))}
	if !exact {
		key.equals = func(stored lir.Pair) lir.Value { return x.startsWith(stored, text) }
		key.hasOneWord = func(keys lir.Value) lir.Value { return x.Op(lir.Eq, x.part(lir.KeysSeed, keys), lir.Zero) }
	}
	return key, true
}

// integerKey leaves the arm if an Integer is too large for its word to hold.
func (x *expansion) integerKey(n lir.Value) mapKey {
	doubled := x.shifted(n, 1)
	x.when(x.Op(lir.Eq, x.Op(lir.Sar, doubled, x.Word(1)), n))
	return mapKey{word: x.Op(lir.Or, doubled, x.Word(1))}
}

// shortKey computes the word of a String of 1 to 7 bytes without a branch, so that has, get
// and set of one key share the work. If the String is too short for loads of four bytes, those
// read a constant instead.
func (x *expansion) shortKey(s lir.Pair) mapKey {
	const wide = 4
	length := x.length(s)
	middle, last := x.byteAt(s, x.Op(lir.Shr, length, x.Word(1))), x.byteAt(s, x.Op(lir.Sub, length, x.Word(1)))
	narrow := x.Op(lir.Or, x.byteAt(s, lir.Zero), x.Op(lir.Or, x.shifted(middle, 8), x.shifted(last, 16)))
	isWide := x.Op(lir.Ge, length, x.Word(wide))
	bytes := x.Op(lir.Select, isWide, s.Ref, x.Intern(lir.Const{Kind: lir.TextConst, Text: "none   "}))
	rest := x.Op(lir.And, length, x.Word(wide-1))
	both := x.Op(lir.Or, x.Load(lir.Bytes4, bytes, lir.Zero), x.Op(lir.Shl, x.Load(lir.Bytes4, bytes, rest), x.shifted(rest, 3)))
	word := x.Op(lir.Or, x.shifted(x.Op(lir.Select, isWide, both, narrow), 8), x.shifted(length, 1))
	return mapKey{word: word, hasOneWord: x.spellsNoInteger(s)}
}

// longKey computes the word of a String of 8 to 16 bytes.
func (x *expansion) longKey(s lir.Pair, seed lir.Value) mapKey {
	length := x.length(s)
	factor := func(at lir.Value, salt int64) lir.Value {
		return x.Op(lir.Xor, x.Op(lir.Xor, x.Load(lir.Bytes8, s.Ref, at), seed), x.Word(salt))
	}
	a, b := factor(lir.Zero, rt.FirstSalt), factor(x.Op(lir.Sub, length, x.Word(8)), rt.LastSalt)
	digest := x.Op(lir.Xor, x.Op(lir.MulHigh, a, b), x.Op(lir.Mul, a, b))
	return mapKey{
		word:       x.Op(lir.Or, x.shifted(digest, rt.DigestShift), x.shifted(x.Op(lir.Add, length, x.Word(1)), rt.LengthShift)),
		equals:     func(stored lir.Pair) lir.Value { return x.equalEnds(lir.Bytes8, s, stored, length) },
		hasOneWord: x.spellsNoInteger(s),
	}
}

// spellsNoInteger returns whether a String cannot stand for an Integer among some keys, under
// whose word it would be stored.
func (x *expansion) spellsNoInteger(s lir.Pair) func(keys lir.Value) lir.Value {
	return func(keys lir.Value) lir.Value {
		first := x.Op(lir.Sub, x.byteAt(s, lir.Zero), x.Word(rt.FirstOfIntegers))
		return x.Op(lir.Either,
			x.Op(lir.Eq, x.part(lir.KeysHadInteger, keys), lir.Zero),
			x.Op(lir.Above, first, x.Word(rt.LastOfIntegers-rt.FirstOfIntegers)))
	}
}

func (x *expansion) shifted(v lir.Value, by int64) lir.Value { return x.Op(lir.Shl, v, x.Word(by)) }
