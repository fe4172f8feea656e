package vm

import (
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/hkc/hkc/internal/engine/interp"
	"github.com/hkc/hkc/internal/runtime/host"
	"github.com/hkc/hkc/internal/runtime/library"
	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/source"
)

func parse(t testing.TB, text string) *mir.Module {
	t.Helper()
	files := &source.Set{}
	p, err := mir.Parse(files, files.Add("test.mir", text))
	require.NoError(t, err)
	require.NoError(t, irdefs.Check(p))
	return p.(*mir.Module)
}

// An outcome is all that can be seen of a run.
type outcome struct {
	lines []string
	code  int
	err   *rt.Error
}

func observe(run func(library.Config) (int, *rt.Error)) outcome {
	var out strings.Builder
	code, err := run(library.Config{Host: host.New(strings.NewReader(""), &out, io.Discard)})
	return outcome{strings.Split(strings.TrimSuffix(out.String(), "\n"), "\n"), code, err}
}

// run runs mir text on the VM, and requires that the plain evaluator agree.
func run(t *testing.T, text string) outcome {
	t.Helper()
	m := parse(t, text)
	got, want := observe(Compile(m).Run), observe(func(config library.Config) (int, *rt.Error) {
		result := interp.Run(m, config, 0)
		require.Nil(t, result.Fault)
		return result.Code, result.Err
	})
	for i := range min(len(want.lines), len(got.lines)) {
		if want.lines[i] != got.lines[i] {
			require.Equal(t, want.lines[i], got.lines[i], "line %d", i+1)
		}
	}
	require.Equal(t, want, got)
	return got
}

// compiled returns the functions of mir text with their bytecode.
func compiled(t testing.TB, text string) []*function {
	m := newMachine(Compile(parse(t, text)), library.Config{})
	funcs := make([]*function, m.bridgeIndex())
	for i := range funcs {
		funcs[i] = m.function(i)
		m.compiler.compile(m, funcs[i])
	}
	return funcs
}
