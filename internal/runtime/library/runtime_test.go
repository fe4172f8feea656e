package library_test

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

	"github.com/hkc/hkc/internal/runtime/host"
	"github.com/hkc/hkc/internal/runtime/library"
	"github.com/hkc/hkc/internal/runtime/rt"
)

func TestExitCodes(t *testing.T) {
	for result, want := range map[any]int{300: 44, -1: 255, true: 1, "7": 0, 2.5: 0} {
		assert.Equal(t, want, newWorld(t, "").Main(func() rt.Value { return value(result) }), result)
	}
}

func TestOutputSurvivesAnErrorAndExit(t *testing.T) {
	for _, c := range []struct {
		function string
		code     int
		stderr   string
	}{{"exit", 3, ""}, {"panic", 1, "error: 3\n"}} {
		w := newWorld(t, "")
		assert.Equal(t, c.code, w.Main(func() rt.Value {
			w.Print(rt.String("before"))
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
		r := library.New(library.Config{Host: host.New(nil, brokenWriter{failure}, &stderr)})
		return r.Main(func() rt.Value {
			return rt.Protect(func() rt.Value {
				for range lines {
					r.Print(rt.Int(1))
				}
				return rt.Int(0)
			})
		}), stderr.String()
	}
	for _, lines := range []int{1, 100_000} {
		code, stderr := run(errors.New("disk full"), lines)
		assert.Equal(t, 1, code)
		assert.Equal(t, "error: cannot write to standard output: disk full\n", stderr)
		code, stderr = run(io.ErrClosedPipe, lines)
		assert.Equal(t, library.ClosedPipeStatus, code)
		assert.Empty(t, stderr)
	}
}

func TestProtectCatchesOnlyWhatIsNotFatal(t *testing.T) {
	w := newWorld(t, "")
	failure := rt.Protect(func() rt.Value { return rt.Int(rt.DivInt(1, 0)) })
	assert.Equal(t, rt.DivisionByZero, w.call("failure-message", failure).Str())
	assert.Equal(t, "!"+rt.DivisionByZero, w.outcome(func() rt.Value { return w.call("rethrow", failure) }))
	assert.Panics(t, func() { rt.Protect(func() rt.Value { panic(rt.StackOverflow()) }) })
	assert.PanicsWithValue(t, "fault", func() { rt.Protect(func() rt.Value { panic("fault") }) })
}

func TestCancellation(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	r := library.New(library.Config{Context: ctx})
	_, err := r.Run(func() rt.Value {
		for cancel(); ; {
			r.Poll()
		}
	})
	assert.Equal(t, rt.Cancelled(), err)
}

func TestReplayRepeatsNoSideEffect(t *testing.T) {
	path := filepath.Join(t.TempDir(), "log")
	run := func(machine library.Host, text string) *rt.Error {
		w := &world{t: t, Runtime: library.New(library.Config{Host: machine})}
		_, err := w.Run(func() rt.Value {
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
	var requests []string
	var answers []host.Answer
	require.Nil(t, run(host.Taped(host.New(strings.NewReader("typed\n"), &first, nil), func(request string, ask func() host.Answer) host.Answer {
		requests, answers = append(requests, request), append(answers, ask())
		return answers[len(answers)-1]
	}), "once"))
	assert.Contains(t, requests, `write "once" to file 1`)

	require.Nil(t, run(host.Taped(host.New(nil, &second, nil), func(request string, _ func() host.Answer) host.Answer {
		answer := answers[0]
		require.Equal(t, requests[0], request)
		requests, answers = requests[1:], answers[1:]
		return answer
	}), "once"))
	assert.Equal(t, first.String(), second.String())
	assert.Empty(t, requests)

	content, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Equal(t, "once", string(content))
}
