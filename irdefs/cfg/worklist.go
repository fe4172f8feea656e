package cfg

import "math/bits"

// A Worklist is a set of nodes that gives the lowest first. In an ordered graph, a loop thus
// settles before what follows it is visited. The zero value is empty.
type Worklist struct {
	words []uint64 // a bit for each node
	first int      // the words before it are zero
}

// Add adds a node, unless it is there.
func (w *Worklist) Add(node int) {
	for len(w.words) <= node/64 {
		w.words = append(w.words, 0)
	}
	w.words[node/64] |= 1 << (node % 64)
	w.first = min(w.first, node/64)
}

// All removes and yields nodes, also those added meanwhile, until none is left.
func (w *Worklist) All(yield func(int) bool) {
	for w.first < len(w.words) {
		word := w.words[w.first]
		if word == 0 {
			w.first++
			continue
		}
		if w.words[w.first] &= word - 1; !yield(w.first*64 + bits.TrailingZeros64(word)) {
			return
		}
	}
}
