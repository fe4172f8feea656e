package main

import (
	"context"
	"io"
	"math"
	"path"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hkc/hkc"
)

func compile(t testing.TB, text string) *hkc.Program {
	p, err := hkc.Compile(t.Context(), "bench.hako", text, hkc.Options{})
	require.NoError(t, err)
	return p
}

func output(t testing.TB, p *hkc.Program) string {
	var out strings.Builder
	_, err := hkc.Run(t.Context(), p, hkc.Process{Stdout: &out})
	require.NoError(t, err)
	return strings.TrimSpace(out.String())
}

func file(t testing.TB, name string) string {
	text, err := programs.ReadFile(name)
	require.NoError(t, err)
	return string(text)
}

// The command itself checks the programs at their full size.
func TestShrunkProgramsRunAsTheyDoUnoptimised(t *testing.T) {
	for _, name := range programsIn("kernels") {
		assert.NotEmpty(t, file(t, name+".lua"))
		assert.NotEmpty(t, file(t, name+".out"))
		text := sizeLine.ReplaceAllString(file(t, name+".hako"), "SIZE = 2")
		plain, err := hkc.Compile(t.Context(), "bench.hako", text, hkc.Options{Pipeline: "minimal"})
		require.NoError(t, err)
		assert.Equal(t, output(t, plain), output(t, compile(t, text)), name)
	}
}

// These programs allocate enough for many collections, which generated ones don't.
func TestLargerProgramsPrintWhatTheirTwinsDo(t *testing.T) {
	if testing.Short() {
		t.Skip("runs for some seconds")
	}
	for _, name := range append(programsIn("apps"), programsIn("sized")...) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			assert.NotEmpty(t, file(t, name+".js"))
			want := strings.TrimSpace(file(t, name+".out"))
			if path.Dir(name) == "sized" {
				want, _, _ = strings.Cut(want, "\n")
			}
			assert.Equal(t, want, output(t, compile(t, file(t, name+".hako"))))
		})
	}
}

func TestShapesAreRealPrograms(t *testing.T) {
	want := map[string]string{"functions": "8", "ifs": "6", "loops": "24", "chain": "1", "else_ifs": "1"}
	for _, s := range shapes() {
		assert.Equal(t, want[s.name], output(t, compile(t, s.text(4))), s.name)
	}
}

func TestTable(t *testing.T) {
	table := newTable("Title", "Program", "VM", "ratio")
	table.add("fib", number(0.1234, 3), number(geometricMean([]float64{2, 8, 0, math.Inf(1), math.NaN()}), 2))
	table.add("sieve", number(0, 3), number(geometricMean(nil), 2))
	assert.Equal(t, `Title

| Program |    VM | ratio |
|---------|------:|------:|
| fib     | 0.123 |  4.00 |
| sieve   |       |       |
`, table.String())
}

func TestAWrongOutputIsNoMeasurement(t *testing.T) {
	commands := map[string][]string{"go": {"go", "list", "fmt"}, "missing": nil}
	samples, err := measure(commands, "fmt", 1)
	require.NoError(t, err)
	assert.Len(t, samples, 1)
	_, err = measure(commands, "other", 1)
	assert.ErrorContains(t, err, `printed "fmt", not "other"`)
}

func TestUnknownNames(t *testing.T) {
	assert.ErrorContains(t, run([]string{"fob"}, io.Discard), `no program "fob"`)
	assert.ErrorContains(t, run([]string{"-tables", "tim"}, io.Discard), `no table "tim"`)
}

// BenchmarkPrograms runs the programs in this process, for the profiler.
func BenchmarkPrograms(b *testing.B) {
	for _, name := range programsIn("*") {
		b.Run(path.Base(name), func(b *testing.B) {
			p := compile(b, file(b, name+".hako"))
			for b.Loop() {
				_, _ = hkc.Run(context.Background(), p, hkc.Process{}) // with no way to cancel, as on the command line
			}
		})
	}
}

func BenchmarkCompile(b *testing.B) {
	for _, s := range shapes() {
		b.Run(s.name, func(b *testing.B) {
			text := s.text(1000)
			for b.Loop() {
				compile(b, text)
			}
		})
	}
}
