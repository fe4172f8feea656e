package rt

import (
	"math/bits"
	"slices"
	"strings"
)

// Sorting Strings by comparing them reads each one's bytes many times, from all over memory.
// This reads a few bytes of each into a word, sorts the words by radix, and goes on to the
// next few bytes only among equal words.

// A ranked stands for one of the Strings being sorted.
type ranked struct {
	prefix uint64 // seven bytes, the first of them highest, and then how many are left, up to 8
	at     uint32
}

const (
	prefixBytes = 7

	// maxPrefixDepth bounds the recursion. Strings that agree this far are compared whole.
	maxPrefixDepth = 16 * prefixBytes

	// minRadixSort is the least count of words for which counting pays.
	minRadixSort = 24
)

// textOrder returns the positions of some Strings, ordered by their bytes.
func textOrder(texts []Value) []ranked {
	both := Make[ranked](2*len(texts), 2*len(texts))
	order, scratch := both[:len(texts)], both[len(texts):]
	for at := range order {
		order[at].at = uint32(at)
	}
	sortFrom(0, texts, order, scratch)
	return order
}

// sortFrom sorts Strings that agree in their first depth bytes.
func sortFrom(depth int, texts []Value, order, scratch []ranked) {
	if depth >= maxPrefixDepth {
		slices.SortFunc(order, func(a, b ranked) int { return strings.Compare(texts[a.at].Str(), texts[b.at].Str()) })
		return
	}
	for i := range order {
		order[i].prefix = prefixOf(texts[order[i].at].Str()[depth:])
	}
	sortPrefixes(order, scratch)
	for len(order) > 1 {
		equal := 1
		for equal < len(order) && order[equal].prefix == order[0].prefix {
			equal++
		}
		if equal > 1 && uint8(order[0].prefix) > prefixBytes {
			sortFrom(depth+prefixBytes, texts, order[:equal], scratch)
		}
		order = order[equal:]
	}
}

func prefixOf(s string) (prefix uint64) {
	if len(s) > prefixBytes {
		return bits.ReverseBytes64(load64(s))&^0xff | (prefixBytes + 1)
	}
	for i := range len(s) {
		prefix |= uint64(s[i]) << (56 - 8*i)
	}
	return prefix | uint64(len(s))
}

// sortPrefixes distributes the items by the highest byte in which any differ, and then sorts
// each part.
func sortPrefixes(order, scratch []ranked) {
	if len(order) < minRadixSort {
		for i, item := range order {
			for ; i > 0 && order[i-1].prefix > item.prefix; i-- {
				order[i] = order[i-1]
			}
			order[i] = item
		}
		return
	}
	var differing uint64
	for _, item := range order {
		differing |= item.prefix ^ order[0].prefix
	}
	if differing == 0 {
		return
	}
	shift := (bits.Len64(differing) - 1) &^ 7 & 63
	var next [256]uint32 // counts at first, and then where each part goes on
	lowest, highest := 255, 0
	for _, item := range order {
		digit := int(uint8(item.prefix >> shift))
		next[digit]++
		lowest, highest = min(lowest, digit), max(highest, digit)
	}
	parts, start := next[lowest:highest+1], uint32(0)
	for i, count := range parts {
		parts[i], start = start, start+count
	}
	for _, item := range order {
		digit := uint8(item.prefix >> shift)
		scratch[next[digit]] = item
		next[digit]++
	}
	copy(order, scratch)
	start = 0
	for _, end := range parts {
		if end > start+1 {
			sortPrefixes(order[start:end], scratch)
		}
		start = end
	}
}
