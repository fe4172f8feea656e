package cfg

// A Dataflow is a problem with one fact of type F for each node. Its functions must be
// monotone, and leave their arguments as they were. For a fact about each variable of
// mir, its own solver is quicker.
type Dataflow[F any] struct {
	// Backward makes facts flow against the edges.
	Backward bool

	// Start flows into the entry. Going backward it flows into every node, so that
	// a loop with no exit has facts too, and must be the least fact.
	Start F

	// Transfer returns the fact on the other side of a node.
	Transfer func(node int, in F) F

	// Edge, if not nil, returns what an edge makes of the fact that flows over it, as
	// a branch narrows a range. False says that the edge is never taken.
	Edge func(from, to int, fact F) (F, bool)

	Join  func(a, b F) F
	Equal func(a, b F) bool

	// Widen is needed if facts can grow without end. Where a loop closes, it gets the
	// old fact and the grown one, and must reach a limit in a few steps.
	Widen func(old, grown F) F
}

// Solve returns the fact that flows into each node: at its start, or going backward, at its
// end. Reached is false for a node into which nothing flows.
func (d Dataflow[F]) Solve(g *Graph) (in []F, reached []bool) {
	n, next := g.Len(), g.Preds
	in, reached = make([]F, n), make([]bool, n)
	// Nodes take their turns in the direction of the flow.
	turn := func(node int) int { return n - 1 - node }
	if !d.Backward {
		succs := make([][]int32, n)
		for _, e := range g.edges {
			succs[e.from] = append(succs[e.from], e.to)
		}
		next, turn = func(node int) []int32 { return succs[node] }, func(node int) int { return node }
	}
	work := &Worklist{}
	for node := range n {
		if node == 0 || d.Backward {
			in[node], reached[node] = d.Start, true
			work.Add(turn(node))
		}
	}
	for at := range work.All {
		node := turn(at)
		out := d.Transfer(node, in[node])
		for _, other := range next(node) {
			fact, taken := d.over(node, int(other), out)
			if !taken {
				continue
			}
			if reached[other] {
				if fact = d.Join(in[other], fact); d.Equal(fact, in[other]) {
					continue
				} else if d.Widen != nil && turn(int(other)) <= at {
					fact = d.Widen(in[other], fact)
				}
			}
			in[other], reached[other] = fact, true
			work.Add(turn(int(other)))
		}
	}
	return in, reached
}

// over carries a fact from a node to its neighbour.
func (d Dataflow[F]) over(node, other int, fact F) (F, bool) {
	switch {
	case d.Edge == nil:
		return fact, true
	case d.Backward:
		return d.Edge(other, node, fact)
	}
	return d.Edge(node, other, fact)
}
