package fmath

import (
	"encoding/binary"
	"hash/fnv"
	"math"
	"math/big"
	"math/rand/v2"
	"os"
	"os/exec"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// A sample is one call, and the way to its exact result.
type sample struct {
	name  string
	x, y  float64
	got   float64
	exact func() *big.Float
}

// samples yields n seeded calls of each function. It makes its arguments without
// an inexact operation that could be fused.
func samples(n int, yield func(sample)) {
	random := rand.New(rand.NewPCG(1, 2))
	scaled := func(low, high int) float64 { // from 2^low up to 2^(high+1)
		return math.Ldexp(float64(1<<52|random.Int64N(1<<52)), low+random.IntN(high-low+1)-52)
	}
	signed := func(x float64) float64 { return math.Copysign(x, float64(random.IntN(2))-0.5) }
	for i := range n {
		small := signed(min(scaled(-12, 9), 708))
		positive := [...]float64{scaled(-1074, 1023), scaled(-2, 4), 1 + signed(scaled(-50, -4))}[i%3]
		angle := signed([...]float64{scaled(-30, 1023), scaled(-8, 6), mul(float64(i), math.Pi/2)}[i%3])
		exponent := small / max(math.Abs(Log(positive)), 0x1p-52)
		yield(sample{"Exp", small, 0, Exp(small), func() *big.Float { return exactExp(exact(small)) }})
		yield(sample{"Log", positive, 0, Log(positive), func() *big.Float { return exactLog(positive) }})
		yield(sample{"Log10", positive, 0, Log10(positive), func() *big.Float { return quo(exactLog(positive), exactLog(10)) }})
		yield(sample{"Pow", positive, exponent, Pow(positive, exponent), func() *big.Float { return exactExp(times(exactLog(positive), exact(exponent))) }})
		yield(sample{"Sin", angle, 0, Sin(angle), func() *big.Float { return exactSine(angle, 0) }})
		yield(sample{"Cos", angle, 0, Cos(angle), func() *big.Float { return exactSine(angle, 1) }})
		yield(sample{"Tan", angle, 0, Tan(angle), func() *big.Float { return quo(exactSine(angle, 0), exactSine(angle, 1)) }})
	}
}

func TestErrorIsLittleOverHalfAUnit(t *testing.T) {
	worst := map[string]float64{}
	samples(1000, func(s sample) {
		unit := math.Nextafter(math.Abs(s.got), math.Inf(1)) - math.Abs(s.got)
		units, _ := quo(sub(exact(s.got), s.exact()), exact(unit)).Float64()
		require.Less(t, math.Abs(units), 0.55, "%s(%v, %v) = %v", s.name, s.x, s.y, s.got)
		worst[s.name] = max(worst[s.name], math.Abs(units))
	})
	t.Log(worst)
}

func TestEveryProcessorGivesTheSameBits(t *testing.T) {
	digest := fnv.New64a()
	samples(50_000, func(s sample) { digest.Write(binary.LittleEndian.AppendUint64(nil, math.Float64bits(s.got))) })
	assert.Equal(t, uint64(0xec1222acd6a9aa73), digest.Sum64())
}

// amd64 fuses nothing by default, so there no other test would notice a product outside mul.
func TestNothingIsFusedOnARM64(t *testing.T) {
	build := exec.CommandContext(t.Context(), "go", "build", "-gcflags=-S", ".")
	build.Env = append(os.Environ(), "GOARCH=arm64")
	assembly, err := build.CombinedOutput()
	require.NoError(t, err, "%s", assembly)
	assert.Contains(t, string(assembly), "FMULD")
	assert.NotRegexp(t, `FN?M(ADD|SUB)D`, string(assembly))
}

func TestExactResults(t *testing.T) {
	for n := -307; n <= 308; n++ {
		x, err := strconv.ParseFloat("1e"+strconv.Itoa(n), 64)
		require.NoError(t, err)
		assert.Equal(t, float64(n), Log10(x))
	}
	for n := -1074; n <= 1023; n++ {
		assert.Equal(t, math.Ldexp(1, n), Pow(2, float64(n)))
	}
	for base := -40.0; base <= 40; base++ {
		for n, want := 0.0, 1.0; n < 60 && math.Abs(want) < 1<<53; n, want = n+1, want*base {
			assert.Equal(t, want, Pow(base, n))
		}
		assert.Equal(t, math.Abs(base), Pow(base*base, 0.5))
	}
	assert.Equal(t, 1e22, Pow(10, 22))
	assert.Equal(t, math.E, Exp(1))
	assert.Equal(t, 1.3549863193146328e308, Exp(709.5))
	assert.Equal(t, 5e-324, Exp(-745))
	assert.Equal(t, -4.687165924254628e-19, Cos(6381956970095103*0x1p797), "the Float nearest to a multiple of π/2")
}

func TestSpecialCasesAreGos(t *testing.T) {
	inf, nan := math.Inf(1), math.NaN()
	same := func(want, got float64, args ...float64) {
		t.Helper()
		assert.True(t, math.Float64bits(want) == math.Float64bits(got) || math.IsNaN(want) && math.IsNaN(got), "%v gives %v, not %v", args, got, want)
	}
	edges := []float64{0, math.Copysign(0, -1), inf, -inf, nan}
	for _, x := range edges {
		same(math.Sin(x), Sin(x), x)
		same(math.Cos(x), Cos(x), x)
		same(math.Tan(x), Tan(x), x)
	}
	for _, x := range append(edges, -800, -1e300) {
		same(math.Exp(x), Exp(x), x)
		same(math.Log(x), Log(x), x)
		same(math.Log10(x), Log10(x), x)
	}
	same(inf, Exp(709.8))
	same(0, Log(1))
	edges = append(edges, 1, -1, 4, -4, 0.25, -0.25)
	for _, x := range edges {
		for _, y := range append(edges[:9:9], 2, 3, -3, 0.5, 1001, -1001, math.MaxFloat64, -math.MaxFloat64) {
			same(math.Pow(x, y), Pow(x, y), x, y)
		}
	}
}

func BenchmarkFunctions(b *testing.B) {
	for name, f := range map[string]func(float64) float64{
		"Exp": Exp, "Log": Log, "Sin": Sin, "Pow": func(x float64) float64 { return Pow(x, 2.4) },
		"GoExp": math.Exp, "GoLog": math.Log, "GoSin": math.Sin, "GoPow": func(x float64) float64 { return math.Pow(x, 2.4) },
	} {
		b.Run(name, func(b *testing.B) {
			for x := 0; b.Loop(); x++ {
				f(0.1 + float64(x&1023)/100)
			}
		})
	}
}
