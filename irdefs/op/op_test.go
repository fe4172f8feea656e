package op

import (
	"math"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestConstantsKeepTheirContent(t *testing.T) {
	f := &Func{}
	for _, n := range []int64{0, -1, smallBias - 1, smallBias, -smallBias, -smallBias - 1, math.MinInt64, math.MaxInt64} {
		require.Equal(t, Const{Kind: Ints, Int: n}, f.Const(f.Int(n)))
	}
	require.Equal(t, "x", f.Const(f.Str("x")).Text)
	require.NotEqual(t, f.Float(0), f.Float(math.Copysign(0, -1)))
	require.NotEqual(t, f.Float(0), f.Int(0))
}

func TestTypesFormALattice(t *testing.T) {
	types := []Type{{}, Any(), {Kinds: Ints}, {Kinds: Ints | Nulls}, {Kinds: Instances}, {Instances, 1}, {Instances | Nulls, 2}, {Variants, 3}}
	for _, a := range types {
		for _, b := range types {
			require.True(t, a.Within(a.Union(b)) && a.Intersect(b).Within(a), "%v and %v", a, b)
			require.Equal(t, a.Union(b), b.Union(a))
			require.Equal(t, a.Within(b), a.Union(b) == b, "%v and %v", a, b)
		}
	}
}

func TestLabel(t *testing.T) {
	for name, label := range map[string]string{"A#2.birth/1": "A.birth", "Main.main$<fn>#3": "<fn>", "f": "f"} {
		require.Equal(t, label, (&Func{Name: name}).Label())
	}
}
