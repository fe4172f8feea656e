package eval_test

import (
	"context"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hkc/hkc/internal/engine/eval"
	"github.com/hkc/hkc/internal/engine/image"
	"github.com/hkc/hkc/internal/front/loader"
	"github.com/hkc/hkc/internal/runtime/host"
	"github.com/hkc/hkc/internal/runtime/library"
	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/ast"
)

// What programs mean is tested in package spectest, and the Core forms by the
// golden cases, which run after every pass.

func load(t *testing.T, text string) *ast.Module {
	t.Helper()
	program, diagnostics := loader.Load("a.hako", text, loader.Options{})
	require.NoError(t, diagnostics.Err())
	return program.Module
}

func TestTraceSurvivesHandlers(t *testing.T) {
	m := load(t, `box A { x: T = fn { f() }() }
function f() { { 1 / 0 } cleanup { 2 + 2 } }
new A()`)
	before := irdefs.Text(m)
	code, err, _ := eval.Run(m, library.Config{}, 0)
	require.NotNil(t, err)
	assert.Equal(t, 1, code)
	assert.Equal(t, `a.hako:2:20: error: Division by zero
  2 | function f() { { 1 / 0 } cleanup { 2 + 2 } }
    |                    ^
  at f (a.hako:2:20)
  at <fn> (a.hako:1:21)
  at A.<init> (a.hako:1:26)
  at <script> (a.hako:3:5)
`, err.Render(image.Locator(m.Files), false))
	assert.Equal(t, before, irdefs.Text(m), "running changes nothing")
}

func TestStepLimit(t *testing.T) {
	_, err, _ := eval.Run(load(t, "loop { try { loop { } } catch { } }"), library.Config{}, 1000)
	require.NotNil(t, err)
	assert.Equal(t, rt.StepLimitMessage, err.Message)

	m := load(t, "for i in 0..9 { }")
	_, _, steps := eval.Run(m, library.Config{}, 0)
	_, err, _ = eval.Run(m, library.Config{}, steps)
	assert.Nil(t, err)
	_, err, _ = eval.Run(m, library.Config{}, steps-1)
	assert.NotNil(t, err)
}

// A hook is standard error, through which a program can make a test act.
type hook func()

func (h hook) Write(p []byte) (int, error) {
	h()
	return len(p), nil
}

func TestCancel(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	config := library.Config{Context: ctx, Host: host.New(nil, nil, hook(cancel))}
	_, err, _ := eval.Run(load(t, `error("") loop { }`), config, 0)
	require.NotNil(t, err)
	assert.Equal(t, rt.CancelledMessage, err.Message)
}

func TestOnlyVariablesInScopeKeepATargetAlive(t *testing.T) {
	var stdout strings.Builder
	_, err, _ := eval.Run(load(t, `
		local w
		{
			local held = [1]
			w = weak held
			error("collect")
			print(w)
		}
		error("collect")
		print([w, w == null, w.weak_to_strong()])`), library.Config{Host: host.New(nil, &stdout, hook(runtime.GC))}, 0)
	require.Nil(t, err)
	assert.Equal(t, "WeakRef(alive)\n[WeakRef(dropped), true, null]\n", stdout.String())
}

func TestDeepRecursion(t *testing.T) {
	code, err, _ := eval.Run(load(t, "function f(n) { return n == 0 ? 7 : f(n - 1) }  f(100000)"), library.Config{}, 0)
	require.Nil(t, err)
	assert.Equal(t, 7, code)
}

func TestRunawayRecursionRunsNoHandler(t *testing.T) {
	var stdout strings.Builder
	m := load(t, `box A { p: T => me.p }  try { new A().p } catch { print("caught") } cleanup { print("cleanup") }`)
	_, err, _ := eval.Run(m, library.Config{Host: host.New(nil, &stdout, nil)}, 0)
	require.NotNil(t, err)
	assert.Contains(t, err.Message, "Stack overflow")
	assert.Empty(t, stdout.String())
}
