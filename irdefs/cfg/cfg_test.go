package cfg

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
)

func build(succs [][]int) (g *Graph, stray int, ordered bool) {
	g = &Graph{}
	g.Reset(len(succs))
	for from, list := range succs {
		for _, to := range list {
			g.AddEdge(from, to)
		}
	}
	stray, ordered = g.Finish()
	return g, stray, ordered
}

func reachedWithout(succs [][]int, avoid int) []bool {
	seen := make([]bool, len(succs))
	var visit func(int)
	visit = func(b int) {
		if b != avoid && !seen[b] {
			seen[b] = true
			for _, next := range succs[b] {
				visit(next)
			}
		}
	}
	visit(0)
	return seen
}

func TestDominatorsMatchTheirDefinition(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		succs := make([][]int, 2+random.IntN(10))
		for b := 1; b < len(succs); b++ {
			from := max(0, b-1-random.IntN(3))
			succs[from] = append(succs[from], b)
		}
		for range random.IntN(7) {
			from := random.IntN(len(succs))
			succs[from] = append(succs[from], 1+random.IntN(len(succs)-1))
		}
		g, _, ordered := build(succs)
		require.True(t, ordered)
		for a := range succs {
			for b, reached := range reachedWithout(succs, a) {
				require.Equal(t, !reached, g.Dominates(a, b), "%d over %d in %v", a, b, succs)
			}
		}
	}
}

func TestUnorderedGraphIsRefused(t *testing.T) {
	_, stray, ordered := build([][]int{{2}, {}, {1}})
	require.False(t, ordered)
	require.Equal(t, 1, stray)
}

func TestNestedLoops(t *testing.T) {
	g, _, _ := build([][]int{{1}, {2, 5}, {3, 4}, {2}, {1}, {}})
	loops := g.Loops()
	require.Equal(t, []*Loop{nil, loops[1], loops[2], loops[2], loops[1], nil}, loops)
	require.Equal(t, &Loop{Header: 2, Parent: loops[1], Depth: 2}, loops[3])
	require.True(t, loops[1].Contains(loops[3]))
	require.False(t, loops[3].Contains(loops[1]))
	require.Equal(t, [][]int32{nil, {1}, {1, 2}, {2}, {1}, nil}, g.Frontiers())
}
