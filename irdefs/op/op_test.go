package op

import (
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/hkc/hkc/internal/runtime/rt"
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

func TestKindsAndEffectsAreTheRuntimes(t *testing.T) {
	require.EqualValues(t, rt.AnyKind, AnyKind)
	require.EqualValues(t, rt.Strings|rt.Maps|rt.Variants|rt.Others, Strings|Maps|Variants|Others)
	require.EqualValues(t, rt.Fails|rt.Writes|rt.Allocates, Fails|Writes|Allocates)
}

// specialize-ops and char-compare find a typed operation by its distance.
func TestIntegerOperationsMirrorTheOperators(t *testing.T) {
	for code := Add; code <= Neg; code++ {
		require.Equal(t, "i"+strings.TrimPrefix(Name(code), "bit"), Name(code-Add+IAdd))
	}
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
