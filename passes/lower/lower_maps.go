package lower

import (
	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/builtin"
	"github.com/hkc/hkc/irdefs/lir"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/registry"
)

// LowerMaps makes maps, and reads and writes their entries, in place. A map knows each key by
// one word, which holds the whole of an Integer or a short String. The fast path computes that
// word and looks in its home bucket, or else in the dense part. A new key is added in place if
// the last map with the same keys got it too.
//
//	                                             %3:ref = load map.keys %m.1, 0
//	%2 = runtime builtin @MapBox.get             ...
//	     (map, string):int ... "x" ...     =>    %8:word = load bucket.word %7, %6
//	                                             %9:bool = eq %8, 2021160962
//	                                             branch %9, b1, b2
var LowerMaps = &registry.Pass{
	Name:   "lower-maps",
	Doc:    "make maps, and read and write their entries, in place",
	From:   lir.IR,
	To:     lir.IR,
	Breaks: anyForm(),
	Run: surveyedPaths(map[builtin.ID]func(*expansion){
		builtin.NewMap: newMap, builtin.MapLiteral: newMap,
		builtin.MapGet: getEntry, builtin.MapHas: hasEntry, builtin.MapSetQuiet: setEntry,
		builtin.MapSize: func(x *expansion) {
			x.only(func(args []lir.Pair) lir.Pair { return scalar(&x.Builder, x.size(args[0])) }, op.Maps)
		},
		builtin.MapIsEmpty: func(x *expansion) {
			x.only(func(args []lir.Pair) lir.Pair { return boolean(x.Op(lir.Eq, x.size(args[0]), lir.Zero)) }, op.Maps)
		},
	}),
}

func newMap(x *expansion) {
	if len(x.args) > 0 {
		return
	}
	room := 2 // most maps that are filled elsewhere are scopes or nodes, with few keys
	if n := int(x.usage().additions); n > 0 {
		room = min(max(n, usualRoom), rt.MaxRoom)
	}
	m := x.Decided(op.Type{Kinds: op.Maps})
	m.Ref = x.Alloc(lir.Map, room)
	x.otherwise(m)
}

func (x *expansion) size(m lir.Pair) lir.Value {
	return x.part(lir.KeysCount, x.header(lir.MapKeys, m))
}

// An access says what a built-in does for each outcome of a search.
type access struct {
	found func(values, at lir.Value) lir.Pair
	dense func(keys, values, at lir.Value) lir.Pair // the key is within the dense part, present or not

	// elsewhere is for a key with an exact word that is not in its home bucket. It may call
	// missing, which leaves the arm unless the key is absent.
	elsewhere func(keys, word lir.Value, missing func()) lir.Pair
}

func getEntry(x *expansion) {
	x.search(access{
		found: func(values, at lir.Value) lir.Pair { return x.LoadPair(values, at, x.site.Result) },
		dense: func(_, values, at lir.Value) lir.Pair {
			x.when(x.isPlain(values, at))
			return x.LoadPair(values, at, x.site.Result)
		},
		elsewhere: func(_, _ lir.Value, missing func()) lir.Pair { missing(); return null(&x.Builder) },
	})
}

func hasEntry(x *expansion) {
	x.search(access{
		found:     func(_, _ lir.Value) lir.Pair { return boolean(lir.True) },
		dense:     func(_, values, at lir.Value) lir.Pair { return boolean(x.isPresent(values, at)) },
		elsewhere: func(_, _ lir.Value, missing func()) lir.Pair { missing(); return boolean(lir.False) },
	})
}

func setEntry(x *expansion) {
	store := func(values, at lir.Value) lir.Pair {
		x.StorePair(values, at, x.args[2])
		return null(&x.Builder)
	}
	x.search(access{
		found: store,
		dense: func(keys, values, at lir.Value) lir.Pair {
			count := x.part(lir.KeysCount, keys)
			x.when(x.Op(lir.Lt, count, x.Word(rt.MaxArrayLength)))
			if x.args[2].Type.May(op.Nulls) {
				x.when(x.Op(lir.Differ, x.args[2].Ref, lir.Nil))
			}
			added := x.Op(lir.Widen, x.Op(lir.Not, x.isPresent(values, at)))
			x.Store(lir.KeysCount, keys, lir.Zero, x.Op(lir.Add, count, added))
			return store(values, at)
		},
		elsewhere: func(keys, word lir.Value, _ func()) lir.Pair {
			m, next, count := x.args[0], x.part(lir.KeysNext, keys), x.part(lir.KeysCount, keys)
			x.when(x.Op(lir.Eq, x.part(lir.KeysLastWord, next), word))
			x.when(x.Op(lir.Lt, count, x.header(lir.MapCapacity, m)))
			x.Store(lir.MapKeys, m.Ref, lir.Zero, next)
			return store(x.header(lir.MapValues, m), count)
		},
	})
}

// In the dense part, an absent key has the halves of null, and null has another payload.

func (x *expansion) isPresent(values, at lir.Value) lir.Value {
	return x.Op(lir.Either, x.Op(lir.Differ, x.Load(lir.ValueRef, values, at), lir.Nil), x.Op(lir.Ne, x.Load(lir.ValuePayload, values, at), lir.Zero))
}

// isPlain returns whether a place in the dense part holds the very value that get gives.
func (x *expansion) isPlain(values, at lir.Value) lir.Value {
	return x.Op(lir.Either, x.Op(lir.Differ, x.Load(lir.ValueRef, values, at), lir.Nil), x.Op(lir.Eq, x.Load(lir.ValuePayload, values, at), lir.Zero))
}

// search adds an arm for each kind of key that is likely.
func (x *expansion) search(a access) {
	key := x.args[1]
	if text, ok := x.literal(key); ok {
		x.searchConstant(text, a)
		return
	}
	takes := func(kind op.Kinds) []op.Kinds { return []op.Kinds{op.Maps, kind, op.AnyKind}[:len(x.args)] }
	if x.may(takes(op.Strings)...) {
		x.arm(func() lir.Pair { return x.searchString(x.narrowAll(takes(op.Strings))[1], a) })
	}
	if x.may(takes(op.Ints)...) {
		x.arm(func() lir.Pair { return x.searchInteger(x.narrowAll(takes(op.Ints))[1].Payload, a) })
	}
}

func (x *expansion) searchConstant(text string, a access) {
	word, exact := rt.KeyWord(text)
	if word == 0 || len(text) > maxBytesCompared || !x.args[0].Type.May(op.Maps) {
		return
	}
	x.arm(func() lir.Pair {
		m := x.narrow(0, op.Type{Kinds: op.Maps})
		if exact {
			return x.searchWord(x.Word(int64(word)), a, func() {})
		}
		// The word vouches for the key's length, but not for its bytes.
		keys := x.header(lir.MapKeys, m)
		buckets, home, atHome := x.home(keys, x.Word(int64(word)))
		x.when(atHome)
		at := x.Load(lir.BucketPosition, buckets, home)
		x.when(x.startsWith(lir.Pair{Ref: x.Load(lir.ValueRef, x.part(lir.KeysStored, keys), at)}, text))
		return a.found(x.header(lir.MapValues, m), at)
	})
}

func (x *expansion) searchInteger(n lir.Value, a access) lir.Pair {
	keys := x.header(lir.MapKeys, x.args[0])
	x.either(x.Op(lir.Below, n, x.part(lir.KeysDenseLength, keys)), func() lir.Pair { return a.dense(keys, x.part(lir.KeysDense, keys), n) })
	doubled := x.Op(lir.Shl, n, x.Word(1))
	x.when(x.Op(lir.Eq, x.Op(lir.Sar, doubled, x.Word(1)), n))
	return x.searchWord(x.Op(lir.Or, doubled, x.Word(1)), a, func() {})
}

// searchString computes the word of a short String without a branch, so that has, get and set
// of one key share the work. If the String is too short for loads of four bytes, those read a
// constant instead.
func (x *expansion) searchString(s lir.Pair, a access) lir.Pair {
	const wide = 4
	length := x.length(s)
	last := x.Op(lir.Sub, length, x.Word(1))
	x.when(x.Op(lir.Below, last, x.Word(rt.MaxExactKey)))
	shifted := func(v lir.Value, by int64) lir.Value { return x.Op(lir.Shl, v, x.Word(by)) }

	first := x.byteAt(s, lir.Zero)
	narrow := x.Op(lir.Or, first, x.Op(lir.Or, shifted(x.byteAt(s, x.Op(lir.Shr, length, x.Word(1))), 8), shifted(x.byteAt(s, last), 16)))
	isWide := x.Op(lir.Ge, length, x.Word(wide))
	bytes := x.Op(lir.Select, isWide, s.Ref, x.Intern(lir.Const{Kind: lir.TextConst, Text: "none   "}))
	rest := x.Op(lir.And, length, x.Word(wide-1))
	both := x.Op(lir.Or, x.Load(lir.Bytes4, bytes, lir.Zero), x.Op(lir.Shl, x.Load(lir.Bytes4, bytes, rest), shifted(rest, 3)))
	word := x.Op(lir.Or, shifted(x.Op(lir.Select, isWide, both, narrow), 8), shifted(length, 1))

	return x.searchWord(word, a, func() { // it is stored under another word if it spells an Integer
		x.when(x.Op(lir.Above, x.Op(lir.Sub, first, x.Word(rt.FirstOfIntegers)), x.Word(rt.LastOfIntegers-rt.FirstOfIntegers)))
	})
}

// searchWord looks for an exact word. isOnlyWord leaves the arm if the key may have another.
func (x *expansion) searchWord(word lir.Value, a access, isOnlyWord func()) lir.Pair {
	keys := x.header(lir.MapKeys, x.args[0])
	buckets, home, atHome := x.home(keys, word)
	x.either(atHome, func() lir.Pair {
		return a.found(x.header(lir.MapValues, x.args[0]), x.Load(lir.BucketPosition, buckets, home))
	})
	return a.elsewhere(keys, word, func() {
		x.when(x.Op(lir.Eq, x.Load(lir.BucketSpilled, buckets, home), lir.Zero))
		isOnlyWord()
	})
}

// home returns the buckets of some keys, the place of a word's home among them, and whether
// the word is there.
func (x *expansion) home(keys, word lir.Value) (buckets, home, atHome lir.Value) {
	home = x.Op(lir.Shr, x.Op(lir.Mul, x.part(lir.KeysMultiplier, keys), word), x.part(lir.KeysShift, keys))
	buckets = x.part(lir.KeysBuckets, keys)
	return buckets, home, x.Op(lir.Eq, x.Load(lir.BucketWord, buckets, home), word)
}
