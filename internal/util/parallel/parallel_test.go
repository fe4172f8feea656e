package parallel

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEachJobRunsOnce(t *testing.T) {
	for _, workers := range []int{0, 1, 4, 2000} {
		runs := make([]int, 1000)
		require.NoError(t, Do(workers, len(runs), func(worker, i int) bool {
			runs[i]++
			return assert.Less(t, worker, max(workers, 1))
		}))
		assert.Equal(t, slices.Repeat([]int{1}, len(runs)), runs)
	}
}

func TestStopping(t *testing.T) {
	done := make([]bool, 100)
	require.NoError(t, Do(4, 1<<30, func(_, i int) bool {
		if i < len(done) {
			done[i] = true
		}
		return i < len(done)
	}))
	assert.NotContains(t, done, false)
}

func TestPanic(t *testing.T) {
	assert.EqualError(t, Do(4, 100, func(_, i int) bool {
		if i == 50 {
			panic("fault")
		}
		return true
	}), "fault")
}
