package cfg

// Liveness finds where a variable with one definition is live, a variable at a
// time, so that a caller pays only for those that it asks about. The zero value
// is ready for use, and reuses its memory.
type Liveness struct {
	found []uint32 // by node: the last search that reached it
	count uint32
	in    []int32
}

// LiveIn returns, in no order, the nodes on entry to which a variable is live. It
// is defined in the node def and read in the nodes reads. It is live on exit from
// their predecessors. The result is valid until the next call.
func (l *Liveness) LiveIn(nodes int, preds func(node int) []int32, def int, reads []int32) []int32 {
	if len(l.found) < nodes {
		l.found = make([]uint32, 2*nodes)
	}
	l.count++
	l.found[def], l.in = l.count, l.in[:0]
	reach := func(nodes []int32) {
		for _, node := range nodes {
			if l.found[node] != l.count {
				l.found[node], l.in = l.count, append(l.in, node)
			}
		}
	}
	reach(reads)
	for i := 0; i < len(l.in); i++ {
		reach(preds(int(l.in[i])))
	}
	return l.in
}
