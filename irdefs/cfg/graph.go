// Package cfg analyses control-flow graphs whose nodes are the integers 0..n-1.
//
// Node 0 is the entry, and the graph must be ordered: every other node has a
// predecessor with a lower number. It follows that every node is reachable and
// comes after all its dominators, so most analyses are one sweep over a slice.
package cfg

import "slices"

// A Graph knows the predecessors and dominators of each node. Its zero value
// is ready for [Graph.Reset], and reuses its memory from one graph to the next.
type Graph struct {
	nodes int
	edges []edge

	// What is known of the last graph holds for one with the same nodes and edges.
	last     []edge
	finished bool // whether the tables below describe edges
	isSame   bool // whether they describe last, which had as many nodes

	space []int32 // of the tables
	start []int32 // preds[start[b]:start[b+1]] are the predecessors of b
	preds []int32

	idom  []int32
	order []int32 // place in a preorder walk of the dominator tree
	size  []int32 // nodes in the subtree
	mark  []int32
}

type edge struct{ from, to int32 }

// Sized returns s with length n and all elements zero, reusing its memory.
func Sized[T any](s []T, n int) []T {
	if n > cap(s) {
		return make([]T, n, max(n, 2*cap(s)))
	}
	clear(s[:n])
	return s[:n]
}

// Reset starts a graph of n nodes.
func (g *Graph) Reset(n int) {
	g.isSame = g.finished && n == g.Len()
	g.last, g.edges, g.nodes, g.finished = g.edges, slices.Grow(g.last[:0], n+n/2), n, false
}

// Len returns the number of nodes.
func (g *Graph) Len() int { return g.nodes }

// AddEdge adds an edge. Edges are added in the order of their sources.
func (g *Graph) AddEdge(from, to int) { g.edges = append(g.edges, edge{int32(from), int32(to)}) }

// Finish computes predecessors and dominators. If the graph isn't ordered, it
// returns the first node that has no earlier predecessor, and false.
func (g *Graph) Finish() (stray int, ordered bool) {
	if g.finished = g.isSame && slices.Equal(g.edges, g.last); g.finished {
		return 0, true // as when the checker follows a pass that changed no edge
	}
	g.allocate()
	for _, e := range g.edges {
		g.start[e.to+2]++
	}
	for i := 2; i < len(g.start); i++ {
		g.start[i] += g.start[i-1]
	}
	for _, e := range g.edges {
		g.preds[g.start[e.to+1]] = e.from
		g.start[e.to+1]++
	}
	for b := 1; b < g.Len(); b++ {
		if preds := g.Preds(b); len(preds) == 0 || int(preds[0]) >= b {
			return b, false
		}
	}
	g.findDominators()
	g.finished = true
	return 0, true
}

// allocate cuts all the tables, zeroed, from one piece of memory.
func (g *Graph) allocate() {
	n := g.nodes
	g.space = Sized(g.space, 5*n+2+len(g.edges))
	g.idom, g.order, g.size, g.mark = g.space[:n], g.space[n:2*n], g.space[2*n:3*n], g.space[3*n:4*n]
	g.start, g.preds = g.space[4*n:5*n+2], g.space[5*n+2:]
}

// Preds returns the predecessors of b in rising order, once for each edge.
func (g *Graph) Preds(b int) []int32 { return g.preds[g.start[b]:g.start[b+1]] }
