package rt

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestExitCodes(t *testing.T) {
	for result, want := range map[any]int{300: 44, -1: 255, true: 1, "7": 0, 2.5: 0} {
		assert.Equal(t, want, newWorld(t, "").Main(func() Value { return value(result) }), result)
	}
}

func TestOutputSurvivesAnErrorAndExit(t *testing.T) {
	for _, c := range []struct {
		function string
		code     int
		stderr   string
	}{{"exit", 3, ""}, {"panic", 1, "error: 3\n"}} {
		w := newWorld(t, "")
		assert.Equal(t, c.code, w.Main(func() Value {
			w.Print(String("before"))
			return w.call(c.function, 3)
		}))
		assert.Equal(t, "before\n", w.stdout.String())
		assert.Equal(t, c.stderr, w.stderr.String())
	}
}

func TestOutputIsFlushedBeforeInputAndStderr(t *testing.T) {
	w := newWorld(t, "one\r\ntwo")
	console := w.call("new ConsoleBox")
	w.send(console, "print", "? ")
	assert.Empty(t, w.stdout.String())
	w.expect(on(console, "readLine", `"one"`), on(console, "input", `"two"`), on(console, "readLine", "null"))
	assert.Equal(t, "? ", w.stdout.String())
	w.expect(on(console, "log", 1, "null"), on(console, "warn", 2, "null"))
	assert.Equal(t, "? 1\n", w.stdout.String())
	assert.Equal(t, "2\n", w.stderr.String())
}

type brokenWriter struct{ err error }

func (b brokenWriter) Write([]byte) (int, error) { return 0, b.err }

func TestFailedOutput(t *testing.T) {
	run := func(failure error, lines int) (int, string) {
		var stderr strings.Builder
		r := New(Config{Host: NewHost(nil, brokenWriter{failure}, &stderr)})
		return r.Main(func() Value {
			return Protect(func() Value {
				for range lines {
					r.Print(Int(1))
				}
				return Int(0)
			})
		}), stderr.String()
	}
	for _, lines := range []int{1, outputBufferSize} {
		code, stderr := run(errors.New("disk full"), lines)
		assert.Equal(t, 1, code)
		assert.Equal(t, "error: cannot write to standard output: disk full\n", stderr)
		code, stderr = run(io.ErrClosedPipe, lines)
		assert.Equal(t, ClosedPipeStatus, code)
		assert.Empty(t, stderr)
	}
}

func TestProtectCatchesOnlyWhatIsNotFatal(t *testing.T) {
	w := newWorld(t, "")
	failure := Protect(func() Value { return Int(DivInt(1, 0)) })
	assert.Equal(t, DivisionByZero, w.call("failure-message", failure).Str())
	assert.Equal(t, "!"+DivisionByZero, w.outcome(func() Value { return w.call("rethrow", failure) }))
	assert.Panics(t, func() { Protect(func() Value { panic(StackOverflow()) }) })
	assert.PanicsWithValue(t, "fault", func() { Protect(func() Value { panic("fault") }) })
}

func TestCancellation(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	r := New(Config{Context: ctx})
	_, err := r.Run(func() Value {
		for cancel(); ; {
			r.Poll()
		}
	})
	assert.Equal(t, Cancelled(), err)
}

func TestRender(t *testing.T) {
	err := NewError("boom")
	err.Trace.Add([]Frame{{"helper", false, 0}, {"inner", true, 1}, {"outer", true, 2}, {"A#2.f", false, 3}}...)
	for range 100 {
		err.Trace.Add(Frame{"even", false, 4}, Frame{"odd", false, 5})
	}
	err.Trace.Add(Frame{"main", false, 6})
	locate := func(pos int32) Location { return Location{"p.hako", int(pos), 7, "  | source"} }
	assert.Equal(t, `p.hako:1:7: error: boom
  | source
  at A.f (p.hako:1:7)
  at even (p.hako:4:7)
  at odd (p.hako:5:7)
  ... the 2 calls above repeat 99 more times
  at main (p.hako:6:7)
`, err.Render(locate, false))
	assert.Contains(t, err.Render(locate, true), "\x1b[1;31merror:")

	err.Trace = Trace{}
	for pos := range int32(1000) {
		err.Trace.Add(Frame{"f", false, pos + 1})
	}
	assert.Contains(t, err.Render(locate, false), "(p.hako:30:7)\n  ... 940 more calls\n  at f (p.hako:971:7)")
	assert.Less(t, len(err.Trace.lines)+len(err.Trace.pending), 250, "a trace is folded as it grows")
}

func TestReplayRepeatsNoSideEffect(t *testing.T) {
	path := filepath.Join(t.TempDir(), "log")
	run := func(host Host, text string) *Error {
		w := &world{t: t, Runtime: New(Config{Host: host})}
		_, err := w.Run(func() Value {
			f := w.call("new FileBox")
			w.send(f, "open", path, "a")
			w.send(f, "write", text)
			w.Print(w.send(w.call("new ConsoleBox"), "readLine"))
			w.Print(w.send(w.call("new RandomBox"), "random"))
			return w.call("print", w.call("env.now_ms"))
		})
		return err
	}
	var first, second strings.Builder
	host, recording := Record(NewHost(strings.NewReader("typed\n"), &first, nil))
	require.Nil(t, run(host, "once"))

	host, missed := recording.Replay(&second, io.Discard)
	require.Nil(t, run(host, "once"))
	assert.Equal(t, first.String(), second.String())
	assert.Empty(t, missed())

	host, missed = recording.Replay(io.Discard, io.Discard)
	assert.ErrorContains(t, run(host, "other"), `[write "other" to file 1] where the first asked for [write "once" to file 1]`)
	assert.NotEmpty(t, missed())

	content, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Equal(t, "once", string(content))
}
