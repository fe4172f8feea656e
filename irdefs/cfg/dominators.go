package cfg

// Idom returns the immediate dominator of b, or 0 for the entry.
func (g *Graph) Idom(b int) int { return int(g.idom[b]) }

// Dominates reports whether every path to b passes a. A node dominates itself.
func (g *Graph) Dominates(a, b int) bool { return g.Subtree(a).Has(g.order[b]) }

// A Span is a range of places.
type Span struct{ First, Len int32 }

// Has reports whether a place is in the range.
func (s Span) Has(place int32) bool { return uint32(place-s.First) < uint32(s.Len) }

// Subtree returns the places in [Graph.Preorder] of the nodes that b dominates. The first is its own.
func (g *Graph) Subtree(b int) Span { return Span{g.order[b], g.size[b]} }

// Preorder returns the nodes in a preorder walk of the dominator tree, with
// siblings in rising order.
func (g *Graph) Preorder() []int32 {
	nodes := make([]int32, g.Len())
	for b, place := range g.order {
		nodes[place] = int32(b)
	}
	return nodes
}

// findDominators is the algorithm of Cooper, Harvey and Kennedy. One sweep over
// the forward edges is exact if every other edge leads to a dominator, as it
// does in code made from structured source.
func (g *Graph) findDominators() {
	g.sweep(false)
	g.number()
	for _, e := range g.edges {
		if e.to <= e.from && !g.Dominates(int(e.to), int(e.from)) {
			for g.sweep(true) {
			}
			g.number()
			return
		}
	}
}

func (g *Graph) sweep(allEdges bool) (changed bool) {
	clear(g.mark)
	for b := int32(1); int(b) < g.Len(); b++ {
		preds := g.Preds(int(b))
		top := preds[0]
		for _, p := range preds[1:] {
			if p >= b && !allEdges {
				break
			}
			// A node marked b is already known to lie below top. Stopping there
			// keeps a join of thousands of arms linear.
			for p != top && g.mark[p] != b {
				if p > top {
					g.mark[p], p = b, g.idom[p]
				} else {
					top = g.idom[top]
				}
			}
		}
		changed = changed || g.idom[b] != top
		g.idom[b] = top
	}
	return changed
}

func (g *Graph) number() {
	n := g.Len()
	clear(g.size)
	for b := n - 1; b > 0; b-- {
		g.size[b]++
		g.size[g.idom[b]] += g.size[b]
	}
	g.size[0]++
	next := g.mark // the first free place below each node
	next[0] = 1
	for b := 1; b < n; b++ {
		g.order[b] = next[g.idom[b]]
		next[g.idom[b]] += g.size[b]
		next[b] = g.order[b] + 1
	}
}

// Frontiers returns the dominance frontier of each node: the joins that it
// reaches and does not strictly dominate.
func (g *Graph) Frontiers() [][]int32 {
	frontiers := make([][]int32, g.Len())
	for b := int32(1); int(b) < g.Len(); b++ {
		for _, p := range g.Preds(int(b)) {
			for ; p != g.idom[b]; p = g.idom[p] {
				if known := frontiers[p]; len(known) > 0 && known[len(known)-1] == b {
					break
				}
				frontiers[p] = append(frontiers[p], b)
			}
		}
	}
	return frontiers
}
