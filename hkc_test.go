package hkc_test

import (
	"context"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hkc/hkc"
	"github.com/hkc/hkc/internal/engine/jit"
	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/lir"
	"github.com/hkc/hkc/irdefs/source"
	"github.com/hkc/hkc/registry"
)

func ledger(t *testing.T) string {
	text, err := os.ReadFile("testdata/ledger.hako")
	require.NoError(t, err)
	return string(text)
}

func TestConcurrentCompileAndRun(t *testing.T) {
	text := ledger(t)
	shared, err := hkc.Compile(t.Context(), "ledger.hako", text, hkc.Options{})
	require.NoError(t, err)
	var want strings.Builder
	_, err = hkc.Run(t.Context(), shared, hkc.Process{Stdout: &want})
	require.NoError(t, err)
	require.Contains(t, want.String(), "total 465\n")

	var all sync.WaitGroup
	for _, pipeline := range []string{"canonical", "structured", "minimal", "canonical"} {
		all.Go(func() {
			options := hkc.Options{Pipeline: pipeline, Runner: registry.Runner{Workers: 3}}
			own, err := hkc.Compile(t.Context(), "ledger.hako", text, options)
			if !assert.NoError(t, err) {
				return
			}
			for _, program := range []*hkc.Program{own, shared} {
				var got strings.Builder
				_, err := hkc.Run(t.Context(), program, hkc.Process{Stdout: &got})
				assert.NoError(t, err)
				assert.Equal(t, want.String(), got.String())
			}
		})
	}
	all.Wait()
}

func TestConcurrentPassesGiveTheSameBytes(t *testing.T) {
	text := ledger(t)
	for i := range 60 {
		text += fmt.Sprintf("box B%d { n\n birth() { me.n = %[1]d }\n f(k) { return fn(x) { x + k + me.n } } }\n", i)
	}
	text = strings.Replace(text, `Report.banner("Ledger")`, "print(new B7().f(1) == null)", 1)
	mir := func(workers int) string {
		program, err := hkc.Compile(t.Context(), "many.hako", text, hkc.Options{Runner: registry.Runner{Workers: workers}})
		require.NoError(t, err)
		return irdefs.Text(program.MIR())
	}
	want := mir(1)
	for range 3 {
		assert.Equal(t, want, mir(8))
	}
}

// A cancelWriter cancels a context once a program has started to write.
type cancelWriter func()

func (cancel cancelWriter) Write(p []byte) (int, error) {
	cancel()
	return len(p), nil
}

func TestCancel(t *testing.T) {
	for _, endless := range []string{
		"loop(true) { }",
		"loop(true) { { loop(true) { } } catch (e) { } }",
		"function spin(n) { if n > 0 { spin(n - 1); spin(n - 1) } }\nspin(100)",
	} {
		program, err := hkc.Compile(t.Context(), "spin.hako", "new ConsoleBox().warn(1)\n"+endless, hkc.Options{})
		require.NoError(t, err)
		ctx, cancel := context.WithCancel(t.Context())
		_, err = hkc.Run(ctx, program, hkc.Process{Stderr: cancelWriter(cancel)})
		assert.ErrorIs(t, err, context.Canceled)

		_, err = hkc.Compile(ctx, "spin.hako", endless, hkc.Options{})
		assert.ErrorIs(t, err, context.Canceled)
	}
}

// A stuckStream cancels a context when it is used, and blocks until the test ends.
type stuckStream struct {
	t      *testing.T
	cancel func()
}

func (s stuckStream) Write(p []byte) (int, error) { return s.Read(p) }

func (s stuckStream) Read([]byte) (int, error) {
	s.cancel()
	<-s.t.Context().Done()
	return 0, io.EOF
}

func TestCancelWhileAStreamBlocks(t *testing.T) {
	const text = `print("prompt"); { new ConsoleBox().readLine() } catch (e) { }; print("after")`
	program, err := hkc.Compile(t.Context(), "ask.hako", text, hkc.Options{})
	require.NoError(t, err)

	var output strings.Builder
	ctx, cancel := context.WithCancel(t.Context())
	_, err = hkc.Run(ctx, program, hkc.Process{Stdin: stuckStream{t, cancel}, Stdout: &output})
	assert.ErrorIs(t, err, context.Canceled)
	assert.Equal(t, "prompt\n", output.String())

	ctx, cancel = context.WithCancel(t.Context())
	_, err = hkc.Run(ctx, program, hkc.Process{Stdout: stuckStream{t, cancel}})
	assert.ErrorIs(t, err, context.Canceled)
}

func TestErrorsHaveTypes(t *testing.T) {
	_, err := hkc.Compile(t.Context(), "p.hako", "print(x)", hkc.Options{})
	var diagnostics source.Diagnostics
	require.ErrorAs(t, err, &diagnostics)
	assert.Equal(t, "p.hako:1:7", diagnostics[0].Position.String())

	_, err = hkc.Compile(t.Context(), "ledger.hako", ledger(t), hkc.Options{
		Extra: planted(), Config: "[pipeline.minimal]\nextends = 'minimal'\nafter.join-to-mir = ['panicky']", Pipeline: "minimal",
	})
	var fault *registry.Fault
	require.ErrorAs(t, err, &fault)
	assert.Same(t, panicky, fault.Pass)

	program, err := hkc.Compile(t.Context(), "p.hako", "local zero = 0\nprint(1 / zero)", hkc.Options{})
	require.NoError(t, err)
	code, err := hkc.Run(t.Context(), program, hkc.Process{})
	var failure *hkc.RunError
	require.ErrorAs(t, err, &failure)
	assert.Equal(t, 1, code)
	assert.Equal(t, 2, failure.Position.Line)
}

func TestAFaultBelowMIRComesFromRun(t *testing.T) {
	options := hkc.Options{Extra: planted(), Config: "[pipeline.canonical]\nextends = 'canonical'\nafter.'@machine' = ['drop-polls']"}
	for _, vm := range []bool{false, true} {
		options.VM = vm
		program, err := hkc.Compile(t.Context(), "p.hako", "for i in 0..3 { print(i) }", options)
		require.NoError(t, err)
		for range 2 {
			_, err = hkc.Run(t.Context(), program, hkc.Process{})
			if vm || !jit.Tested {
				require.NoError(t, err)
				continue
			}
			var fault *registry.Fault
			require.ErrorAs(t, err, &fault)
			assert.Same(t, dropPolls, fault.Pass)
		}
	}
}

func TestConcurrentRunsLowerWhatTheyCallOnce(t *testing.T) {
	if !jit.Tested {
		t.Skip("machine code is not the default here")
	}
	var mutex sync.Mutex
	var lowered []string
	note := &registry.Pass{Name: "note", From: lir.IR, To: lir.IR, Run: registry.EachFunc(func(_ *registry.Context, f *lir.Func) bool {
		mutex.Lock()
		defer mutex.Unlock()
		lowered = append(lowered, f.FuncName())
		return false
	})}
	const text = "function used() { print(1) }\nfunction unused() { print(2) }\nfunction main(args) { if args.length() > 0 { unused() } else { used() } }"
	program, err := hkc.Compile(t.Context(), "p.hako", text, hkc.Options{
		Extra: []*registry.Pass{note}, Pipeline: "noted", Config: "[pipeline.noted]\nextends = 'minimal'\nafter.mir-to-lir = ['note']",
	})
	require.NoError(t, err)
	require.Empty(t, lowered)

	var all sync.WaitGroup
	for range 4 {
		all.Go(func() {
			_, err := hkc.Run(t.Context(), program, hkc.Process{})
			assert.NoError(t, err)
		})
	}
	all.Wait()
	assert.Contains(t, lowered, "used")
	assert.NotContains(t, lowered, "unused")
	slices.Sort(lowered)
	assert.Len(t, lowered, len(slices.Compact(slices.Clone(lowered))), "each function is lowered once")
}
