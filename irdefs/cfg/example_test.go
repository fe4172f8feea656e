package cfg_test

import (
	"fmt"
	"math"

	"github.com/hkc/hkc/irdefs/cfg"
)

// The most that a counter can be at the start of each node of
//
//	0: i = 0;  1: while i < 10 {  2: i++  };  3: if i < 0 {  4:  }
func ExampleDataflow() {
	var g cfg.Graph
	g.Reset(5)
	for _, e := range [][2]int{{0, 1}, {1, 2}, {1, 3}, {2, 1}, {3, 4}} {
		g.AddEdge(e[0], e[1])
	}
	g.Finish()

	most, reached := cfg.Dataflow[float64]{
		Transfer: func(node int, i float64) float64 {
			if node == 2 {
				return i + 1
			}
			return i
		},
		Edge: func(_, to int, i float64) (float64, bool) {
			if to == 2 {
				return min(i, 9), true
			}
			return i, to != 4
		},
		Join:  math.Max,
		Equal: func(a, b float64) bool { return a == b },
		Widen: func(_, _ float64) float64 { return math.Inf(1) },
	}.Solve(&g)
	fmt.Println(most[:4], reached[4])
	// Output: [0 +Inf 9 +Inf] false
}
