package rt

import (
	"math/bits"
	"math/rand/v2"
)

// A keyTable holds the keys of a [Map], and gives the position of each one's value. It is
// a map's own, or it is a layout, which many maps share and whose keys never change.
//
// The buckets are open-addressed and probed linearly. The home of a key is the top bits of
// its word times the multiplier. That is random, so a program's input cannot choose keys
// that collide, and it is drawn again if it suits the keys badly. Compiled code looks only
// in the home bucket and the next, and leaves the rest to the runtime.
type keyTable struct {
	multiplier uint64
	buckets    []bucket // the length is a power of two
	shift      uint32
	count      uint32 // of keys, with those of the dense part

	hadInteger  uint32  // 1 once there has been an Integer key, which a String may spell
	denseLength uint32  // len(dense), in the width that compiled code reads on any processor
	dense       []Value // see [Map.growDense]
	stored      []Value // the other keys, by position

	next     *successors
	lastWord uint64 // of the key that a layout adds to its parent

	seed   uint64 // of the digests of long keys
	probes int    // past their homes, of the keys added since the buckets were filled

	*layout // nil in a map's own table
}

type bucket struct {
	word uint64 // 0 in an empty bucket
	at   uint32

	reach uint32 // no key whose home this is lies more buckets further on
}

const absent = -1

// maxUnseeded is the most keys that a table holds with the seed 0, under which the compiler
// knows the words of long keys too. So few cost little even if they all collide.
const maxUnseeded = 64

// note records what kind of key is being added.
func (t *keyTable) note(key Value) {
	if key.IsInt() {
		t.hadInteger = 1
	}
}

func (t *keyTable) home(word uint64) uint64 { return word * t.multiplier >> (t.shift & 63) }

// find returns the position of a stored key, or absent.
func (t *keyTable) find(key Value, word uint64) int {
	i := t.home(word)
	for left := t.buckets[i].reach; ; i, left = (i+1)&uint64(len(t.buckets)-1), left-1 {
		b := &t.buckets[i]
		if b.word == word && (isExact(word) || sameKey(t.stored[b.at], key)) {
			return int(b.at)
		}
		if left == 0 || b.word == 0 {
			return absent
		}
	}
}

// link puts a word in the first empty bucket from its home on.
func (t *keyTable) link(word uint64, at uint32) {
	i, distance := t.home(word), uint32(0)
	home := &t.buckets[i]
	for ; t.buckets[i].word != 0; distance++ {
		i = (i + 1) & uint64(len(t.buckets)-1)
	}
	home.reach, t.probes = max(home.reach, distance), t.probes+int(distance)
	t.buckets[i].word, t.buckets[i].at = word, at
}

// bucketOf returns the place of the bucket that holds a position.
func (t *keyTable) bucketOf(at int) uint64 {
	_, word := wordOf(t.stored[at], t.seed)
	i := t.home(word)
	for t.buckets[i].word != word || int(t.buckets[i].at) != at {
		i = (i + 1) & uint64(len(t.buckets)-1)
	}
	return i
}

// remove takes out a stored key, and gives its position to the last one.
func (t *keyTable) remove(at int) {
	// Later members of the run move back, so that none is cut off from its home.
	gap, mask := t.bucketOf(at), uint64(len(t.buckets)-1)
	for i := (gap + 1) & mask; t.buckets[i].word != 0; i = (i + 1) & mask {
		if b := t.buckets[i]; (i-t.home(b.word))&mask >= (i-gap)&mask {
			t.buckets[gap].word, t.buckets[gap].at, gap = b.word, b.at, i
		}
	}
	t.buckets[gap].word = 0
	last := len(t.stored) - 1
	if at != last {
		t.buckets[t.bucketOf(last)].at = uint32(at)
	}
	t.stored[at], t.stored[last] = t.stored[last], Value{}
	t.stored = t.stored[:last]
	t.count--
}

// needsBuckets returns how many buckets n keys need. While it is cheap, a sparse table keeps
// most keys at home.
func needsBuckets(n int) int {
	if n < 1<<14 {
		return 3 * n
	}
	return n + n/2
}

// isCrowded reports whether the table must be filled afresh before it takes another key.
func (t *keyTable) isCrowded() bool {
	return needsBuckets(len(t.stored)+1) > len(t.buckets) || t.probes > 4*len(t.buckets)
}

// rehash returns a bucket for each stored key, in no order.
func (t *keyTable) rehash() []bucket {
	all := Make[bucket](len(t.stored), len(t.stored))
	for at, key := range t.stored {
		_, all[at].word = wordOf(key, t.seed)
		all[at].at = uint32(at)
	}
	return all
}

// fill makes new buckets, with room for one more key, from those that are not empty. It
// tries the present multiplier and then others, and asks less of each. A layout is made
// once and read often, so it starts by asking that every key be at home.
func (t *keyTable) fill(from []bucket) {
	const firstOwnTry, scale = 8, 128
	n, try := len(t.stored), 0
	if t.layout == nil {
		n, try = n+1, firstOwnTry
	}
	width := bits.Len(uint(needsBuckets(n)))
	t.buckets, t.shift = Make[bucket](1<<width, 1<<width), uint32(64-width)
	for ; !t.tryFill(from, int64(try*try)*int64(n)/scale); try++ {
		clear(t.buckets)
		t.multiplier = rand.Uint64() | 1
	}
	t.probes = 0
}

func (t *keyTable) tryFill(from []bucket, maxProbes int64) bool {
	t.probes = 0
	for _, b := range from {
		if b.word != 0 {
			if t.link(b.word, b.at); int64(t.probes) > maxProbes {
				return false
			}
		}
	}
	return true
}
