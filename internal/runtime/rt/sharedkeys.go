package rt

import (
	"math/rand/v2"
	"strings"
)

// Maps that serve as records or scopes get the same keys in the same order. They share one
// [keyTable], and hold only their values. Such layouts form a tree, in which a child has one
// key more than its parent. A map that outgrows the tree, or loses a key, gets its own table.
type layout struct {
	tree     *layouts
	children map[uint64]*keyTable // by the word of the added key

	// What [keyTable.ordered] returns; nil until needed.
	texts []Value
	order []ranked
}

// layouts is the tree of one Runtime.
type layouts struct {
	root    keyTable
	size    int // of the tree
	refused int // maps that it was too full for
}

const (
	maxLayouts      = 1 << 10
	maxSharedKeys   = 32
	maxSharedInts   = 4 // an Integer after so many keys suggests a table, not a record
	maxSharedLength = 64

	// maxRefused is how many maps a full tree turns away before it is started afresh, so that
	// keys that never come again cannot keep later records from sharing.
	maxRefused = 32 * maxLayouts
)

// successors holds the children that maps have lately moved to, each at the [SuccessorOf] its
// last word, and &noKeys elsewhere. Compiled code adds a key by following one of these.
type successors [1 << (64 - SuccessorShift)]*keyTable

// The place of a word among successors is the top bits of its product with a constant.
const SuccessorMultiplier, SuccessorShift = 0x2545f4914f6cdd1d, 60

// SuccessorOf returns the place of a word among successors.
func SuccessorOf(word uint64) uint64 { return word * SuccessorMultiplier >> SuccessorShift }

// noKeys is the table of an empty map that shares with no other. Neither of these is written again.
var (
	noKeys       keyTable
	noSuccessors successors
)

func init() {
	noKeys = emptyLayout(nil)
	for i := range noSuccessors {
		noSuccessors[i] = &noKeys
	}
}

func emptyLayout(tree *layouts) keyTable {
	return keyTable{multiplier: hashPrime, buckets: make([]bucket, 2), shift: 63, next: &noSuccessors, layout: &layout{tree: tree}}
}

// noKeysYet returns the layout that new maps start with.
func (r *Runtime) noKeysYet() *keyTable {
	if r.layouts == nil {
		r.layouts = &layouts{}
		r.layouts.root = emptyLayout(r.layouts)
	}
	return &r.layouts.root
}

// child returns the layout that has one more key than t, or nil if there is to be none.
func (t *keyTable) child(key Value, word uint64) *keyTable {
	n, child := len(t.stored), t.next[SuccessorOf(word)]
	if child.lastWord != word {
		if child = t.children[word]; child == nil {
			if child = t.newChild(key, word); child == nil {
				return nil
			}
		}
		t.next[SuccessorOf(word)] = child
	}
	if !isExact(word) && !sameKey(child.stored[n], key) {
		return nil
	}
	return child
}

func (t *keyTable) newChild(key Value, word uint64) *keyTable {
	n, tree := len(t.stored), t.tree
	if tree == nil || n == maxSharedKeys || key.IsInt() && n >= maxSharedInts || !key.IsInt() && key.StrLen() > maxSharedLength {
		return nil
	}
	if tree.size == maxLayouts {
		if tree.refused++; tree.refused == maxRefused {
			tree.root.children, tree.root.next, tree.size, tree.refused = nil, &noSuccessors, 0, 0
		}
		return nil
	}
	if !key.IsInt() {
		key = String(strings.Clone(key.Str())) // it may be part of a long text
	}
	child := &keyTable{
		multiplier: t.multiplier, count: uint32(n + 1), hadInteger: t.hadInteger, stored: append(t.stored[:n:n], key),
		next: &noSuccessors, lastWord: word, layout: &layout{tree: tree},
	}
	child.note(key)
	child.fill(child.rehash())
	if t.children == nil {
		t.children, t.next = map[uint64]*keyTable{}, new(noSuccessors)
	}
	t.children[word] = child
	tree.size++
	return child
}

// unshared returns a copy of a layout for one map to own, with room for one more key.
func (t *keyTable) unshared() *keyTable {
	own := &keyTable{multiplier: rand.Uint64() | 1, count: t.count, hadInteger: t.hadInteger, stored: doubled(t.stored), next: &noSuccessors}
	own.fill(t.buckets)
	return own
}
