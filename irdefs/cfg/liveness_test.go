package cfg

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestLiveIn(t *testing.T) {
	// 0 -> 1 -> 2 -> 3 -> 1, and 1 -> 4.
	preds := [][]int32{{}, {0, 3}, {1}, {2}, {1}}
	var l Liveness
	liveIn := func(def int, reads ...int32) []int32 {
		return l.LiveIn(len(preds), func(node int) []int32 { return preds[node] }, def, reads)
	}
	require.ElementsMatch(t, []int32{1, 2, 3}, liveIn(0, 2))
	require.ElementsMatch(t, []int32{2, 3}, liveIn(1, 1, 3))
	require.Empty(t, liveIn(2, 2))
}
