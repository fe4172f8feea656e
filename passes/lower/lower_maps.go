package lower

import (
	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/builtin"
	"github.com/hkc/hkc/irdefs/lir"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/registry"
)

// LowerMaps makes maps, and reads and writes their entries, in place. A map knows each key by
// one word, which holds the whole of an Integer or a short String, and a digest of a longer one.
// The fast path computes that word and looks in its home bucket, or else in the dense part. A
// new key is added in place if a recent map with the same keys got it too.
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
		builtin.NewMap: newMap, builtin.MapLiteral: newMap, builtin.SpareMap: spareMap,
		builtin.MapGet: getEntry, builtin.MapGetOr: getEntryOr, builtin.MapHas: hasEntry, builtin.MapSetQuiet: setEntry,
		builtin.MapSize: func(x *expansion) {
			x.only(func(args []lir.Pair) lir.Pair { return scalar(&x.Builder, x.size(args[0])) }, op.Maps)
		},
		builtin.MapIsEmpty: func(x *expansion) {
			x.only(func(args []lir.Pair) lir.Pair { return boolean(x.Op(lir.Eq, x.size(args[0]), lir.Zero)) }, op.Maps)
		},
	}),
}

// maxLiteralKeys is the most keys of a literal that are added in place.
const maxLiteralKeys = 16

func newMap(x *expansion) { x.newMap(x.args) }

func spareMap(x *expansion) {
	if x.takeSpare(lir.RunSpareMap) {
		x.newMap(nil)
	}
}

func (x *expansion) newMap(pairs []lir.Pair) {
	given := make([]mapKey, len(pairs)/2)
	for i := range given {
		key, ok := x.constantKey(pairs[2*i])
		if given[i] = key; !ok || i == maxLiteralKeys {
			return
		}
	}
	room := max(len(given), 2) // most maps that are filled elsewhere are scopes or nodes, with few keys
	if n := int(x.usage().additions); n > 0 {
		room = max(room, min(max(len(given)+n, usualRoom), rt.MaxRoom))
	}
	x.arm(func() lir.Pair {
		m := x.Decided(op.Type{Kinds: op.Maps})
		if m.Ref = x.Alloc(lir.Map, room); len(given) == 0 {
			return m
		}
		keys := x.header(lir.MapKeys, m)
		for i, key := range given {
			keys = x.successor(keys, key, x.Word(int64(i)))
		}
		x.Store(lir.MapKeys, m.Ref, lir.Zero, keys)
		values := x.header(lir.MapValues, m)
		for i := range given {
			x.StorePair(values, x.Word(int64(i)), pairs[2*i+1])
		}
		return m
	})
}

// successor returns the shared keys that have one more than the given ones, of which there are
// so many. It leaves the arm unless some map has lately taken that step.
func (x *expansion) successor(keys lir.Value, key mapKey, count lir.Value) lir.Value {
	var place lir.Value
	if word, ok := x.WordOf(key.word); ok {
		place = x.Word(int64(rt.SuccessorOf(uint64(word))))
	} else {
		place = x.Op(lir.Shr, x.Op(lir.Mul, key.word, x.Word(rt.SuccessorMultiplier)), x.Word(rt.SuccessorShift))
	}
	next := x.Load(lir.Successor, x.part(lir.KeysNext, keys), place)
	x.when(x.Op(lir.Eq, x.part(lir.KeysLastWord, next), key.word))
	x.confirm(key, next, count)
	return next
}

func (x *expansion) size(m lir.Pair) lir.Value {
	return x.part(lir.KeysCount, x.header(lir.MapKeys, m))
}

// An access says what a built-in does for each outcome of a search.
type access struct {
	found func(values, at lir.Value) lir.Pair
	dense func(keys, values, at lir.Value) lir.Pair // the key is within the dense part, present or not

	// elsewhere is for a key that is not in the buckets that were tried. It may call
	// missing, which leaves the arm unless the key is absent.
	elsewhere func(keys lir.Value, key mapKey, missing func()) lir.Pair
}

func getEntry(x *expansion) {
	x.search(access{
		found: func(values, at lir.Value) lir.Pair { return x.LoadPair(values, at, x.site.Result) },
		dense: func(_, values, at lir.Value) lir.Pair {
			x.when(x.isPlain(values, at))
			return x.LoadPair(values, at, x.site.Result)
		},
		elsewhere: func(_ lir.Value, _ mapKey, missing func()) lir.Pair { missing(); return null(&x.Builder) },
	})
}

func getEntryOr(x *expansion) {
	x.search(access{
		found: func(values, at lir.Value) lir.Pair { return x.LoadPair(values, at, x.site.Result) },
		dense: func(_, values, at lir.Value) lir.Pair {
			x.when(x.Op(lir.Differ, x.Load(lir.ValueRef, values, at), lir.Nil))
			return x.LoadPair(values, at, x.site.Result)
		},
		elsewhere: func(_ lir.Value, _ mapKey, missing func()) lir.Pair { missing(); return x.args[2] },
	})
}

func hasEntry(x *expansion) {
	x.search(access{
		found:     func(_, _ lir.Value) lir.Pair { return boolean(lir.True) },
		dense:     func(_, values, at lir.Value) lir.Pair { return boolean(x.isPresent(values, at)) },
		elsewhere: func(_ lir.Value, _ mapKey, missing func()) lir.Pair { missing(); return boolean(lir.False) },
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
		elsewhere: func(keys lir.Value, key mapKey, _ func()) lir.Pair {
			m, count := x.args[0], x.part(lir.KeysCount, keys)
			next := x.successor(keys, key, count)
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
	if _, isLiteral := x.literal(x.args[1]); isLiteral {
		if key, ok := x.constantKey(x.args[1]); ok && x.args[0].Type.May(op.Maps) {
			x.arm(func() lir.Pair { return x.probe(x.header(lir.MapKeys, x.narrow(0, op.Type{Kinds: op.Maps})), key, a) })
		}
		return
	}
	forKind := func(kind op.Kinds, body func(keys lir.Value, key lir.Pair) lir.Pair) {
		if takes := []op.Kinds{op.Maps, kind, op.AnyKind}[:len(x.args)]; x.may(takes...) {
			x.arm(func() lir.Pair {
				args := x.narrowAll(takes)
				return body(x.header(lir.MapKeys, args[0]), args[1])
			})
		}
	}
	forKind(op.Strings, func(keys lir.Value, s lir.Pair) lir.Pair {
		x.either(x.lengthWithin(s, 1, rt.MaxExactKey), func() lir.Pair { return x.probe(keys, x.shortKey(s), a) })
		x.when(x.lengthWithin(s, rt.MaxExactKey+1, maxBytesCompared))
		return x.probe(keys, x.longKey(s, x.part(lir.KeysSeed, keys)), a)
	})
	forKind(op.Ints, func(keys lir.Value, n lir.Pair) lir.Pair {
		x.either(x.Op(lir.Below, n.Payload, x.part(lir.KeysDenseLength, keys)), func() lir.Pair {
			return a.dense(keys, x.part(lir.KeysDense, keys), n.Payload)
		})
		return x.probe(keys, x.integerKey(n.Payload), a)
	})
}

// probe looks for a key in its home bucket. A key that is not a constant may well be one of a
// large table, where many are a bucket further on, so it is looked for there too.
func (x *expansion) probe(keys lir.Value, key mapKey, a access) lir.Pair {
	shift, buckets := x.part(lir.KeysShift, keys), x.part(lir.KeysBuckets, keys)
	home := x.Op(lir.Shr, x.Op(lir.Mul, x.part(lir.KeysMultiplier, keys), key.word), shift)
	isAt := func(place lir.Value) lir.Value { return x.Op(lir.Eq, x.Load(lir.BucketWord, buckets, place), key.word) }
	place, tried := home, int64(1)
	if key.word.IsVar() {
		further := x.Op(lir.Add, home, x.Op(lir.Widen, x.Op(lir.Not, isAt(home))))
		place, tried = x.Op(lir.And, further, x.Op(lir.Shr, x.Word(-1), shift)), 2
	}
	x.either(isAt(place), func() lir.Pair {
		at := x.Load(lir.BucketPosition, buckets, place)
		x.confirm(key, keys, at)
		return a.found(x.header(lir.MapValues, x.args[0]), at)
	})
	return a.elsewhere(keys, key, func() {
		x.when(x.Op(lir.Lt, x.Load(lir.BucketReach, buckets, home), x.Word(tried)))
		if key.hasOneWord != nil {
			x.when(key.hasOneWord(keys))
		}
	})
}

// confirm leaves the arm unless a stored key that has the word of a key is that key.
func (x *expansion) confirm(key mapKey, keys, at lir.Value) {
	if key.equals != nil {
		x.when(key.equals(lir.Pair{Ref: x.Load(lir.ValueRef, x.part(lir.KeysStored, keys), at)}))
	}
}
