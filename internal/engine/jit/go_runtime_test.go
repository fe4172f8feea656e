package jit_test

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"runtime"
	"sync"
	"syscall"
	"testing"
	"unsafe"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hkc/hkc"
)

// These tests hold what docs/machine-code.md says that generated code relies on in Go.

// shuffle moves references about with no allocation between. Without write barriers, a
// collector that marked meanwhile would miss those that move to where it has already been.
const shuffle = `
box Item { birth(n) { me.n = n; me.next = null } }
local count = 60000
local items = []
for i in 0..count { items.push(new Item(i)) }
local at = 1
for round in 0..6000000 {
  at = (at * 75 + 74) % 65537
  local a = at % count
  local b = round % count
  local held = items[a]
  items[a] = items[b]
  items[b] = held
}
local sum = 0
for i in 0..count { sum += items[i].n }
print(sum)`

// collectOften runs collections on another goroutine until the test ends.
func collectOften(t *testing.T) {
	var collector sync.WaitGroup
	t.Cleanup(collector.Wait)
	collector.Go(func() {
		for t.Context().Err() == nil {
			runtime.GC()
			runtime.Gosched()
		}
	})
}

// If run does not test runtime.writeBarrier, or if that no longer says whether the collector
// marks, objects are freed while in use, and clobberfree spoils them.
func TestNoCodeRunsWhileTheCollectorMarks(t *testing.T) {
	needMachineCode(t)
	const settings = "clobberfree=1,gccheckmark=1"
	if os.Getenv("GODEBUG") != settings {
		again := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
		again.Env = append(again.Environ(), "GODEBUG="+settings)
		report, err := again.CombinedOutput()
		if errors.Is(err, syscall.ENOEXEC) {
			t.Skip("under an emulator, run this test with GODEBUG=" + settings)
		}
		require.NoError(t, err, "%.2000s", report)
		return
	}
	program := compile(t, shuffle, hkc.Options{})
	collectOften(t)
	got, err := output(t.Context(), program)
	require.NoError(t, err)
	assert.Equal(t, "1799970000\n", got)
}

// A started is an output that says when the program has written to it.
type started chan struct{}

func (s started) Write(text []byte) (int, error) {
	close(s)
	return len(text), nil
}

// If a poll does not see Go's request to stop, the collection never starts, and the test hangs.
func TestGoCanStopCodeThatNeverCallsIt(t *testing.T) {
	for name, endless := range map[string]string{
		"a loop":      "local i = 0\nloop { i += 1 }",
		"a recursion": "function both(n) { if n > 0 { both(n - 1); both(n - 1) } }\nboth(200)",
	} {
		t.Run(name, func(t *testing.T) {
			program := compile(t, "error(\"started\")\n"+endless, hkc.Options{})
			ctx, cancel := context.WithCancel(t.Context())
			running := make(started)
			go func() {
				<-running
				for range 3 {
					runtime.GC()
				}
				cancel()
			}()
			_, err := hkc.Run(ctx, program, hkc.Process{Stdout: io.Discard, Stderr: running})
			assert.ErrorIs(t, err, context.Canceled)
		})
	}
}

var kept []*[4]*int

// Generated code holds addresses as numbers.
func TestHeapObjectsDoNotMove(t *testing.T) {
	var addresses []uintptr
	for i := range 100_000 {
		kept = append(kept, new([4]*int))
		if i%100 == 0 {
			addresses = append(addresses, uintptr(unsafe.Pointer(kept[i])))
		}
	}
	for i := range kept {
		if i%100 != 0 {
			kept[i] = nil
		}
	}
	runtime.GC()
	runtime.GC()
	for i, address := range addresses {
		require.Equal(t, address, uintptr(unsafe.Pointer(kept[100*i])))
	}
	kept = nil
}

func TestConcurrentRunsBesideACollector(t *testing.T) {
	program := compile(t, `
box Node {
  birth(left, right) { me.left = left; me.right = right }
  toString() { return me.left == null ? "." : "" + me.left + me.right }
}
function tree(depth) { return depth == 0 ? new Node(null, null) : new Node(tree(depth - 1), tree(depth - 1)) }
local total = 0
for i in 0..20 { total += ("" + tree(8)).length() }
print(total)`, hkc.Options{})
	collectOften(t)
	var runs sync.WaitGroup
	for range 4 {
		runs.Go(func() {
			got, err := output(t.Context(), program)
			assert.NoError(t, err)
			assert.Equal(t, "5120\n", got)
		})
	}
	runs.Wait()
}
