package cfg

// Uses lists, for each variable of a program in SSA form, the nodes other than its
// own that read it.
type Uses struct {
	first []int32 // by variable: 1 + its latest entry in list
	list  []use
}

type use struct{ node, next int32 }

// NewUses returns an empty list for the variables below n.
func NewUses(n int) *Uses { return &Uses{first: make([]int32, n), list: make([]use, 0, n)} }

// Add notes that a node reads a variable.
func (u *Uses) Add(variable, node int32) {
	if at := u.first[variable]; at == 0 || u.list[at-1].node != node {
		u.list = append(u.list, use{node, at})
		u.first[variable] = int32(len(u.list))
	}
}

// LiveIn returns, for each node, the variables that are live at its start, in rising
// order. It walks back from each use to the node that defines the variable, so it
// takes time in proportion to its result.
func LiveIn[V ~int32](g *Graph, u *Uses, defined []int32) [][]V {
	var nodes []int32                   // where each variable in turn is live
	ends := make([]int32, len(u.first)) // by variable: where its nodes end
	counts, marks := make([]int32, g.Len()), make([]int32, g.Len())
	for v, at := range u.first {
		reach := func(node int32) {
			if marks[node] != int32(v) && node != defined[v] {
				marks[node], nodes = int32(v), append(nodes, node)
				counts[node]++
			}
		}
		next := len(nodes)
		for ; at != 0; at = u.list[at-1].next {
			reach(u.list[at-1].node)
		}
		for ; next < len(nodes); next++ {
			for _, pred := range g.Preds(int(nodes[next])) {
				reach(pred)
			}
		}
		ends[v] = int32(len(nodes))
	}
	live, room := make([][]V, g.Len()), make([]V, len(nodes))
	for node, n := range counts {
		live[node], room = room[:0:n], room[n:]
	}
	start := int32(0)
	for v, end := range ends {
		for _, node := range nodes[start:end] {
			live[node] = append(live[node], V(v))
		}
		start = end
	}
	return live
}
