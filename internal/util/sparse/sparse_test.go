package sparse

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestTableIsLikeASlice(t *testing.T) {
	for _, n := range []int{1, pageSize, pageSize + 1, 5 * pageSize} {
		table, model := New[int](n/2), make([]int, n)
		table.Grow(n)
		for _, i := range []int{0, n / 2, n - 1} {
			*table.At(i) += i + 1
			model[i] += i + 1
		}
		for i, want := range model {
			require.Equal(t, want, table.Get(i), "item %d of %d", i, n)
		}
	}
}
