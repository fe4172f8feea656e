package vm

import (
	"context"
	"fmt"
	"io"
	"runtime"
	"strings"
	"sync"
	"testing"
	"unsafe"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hkc/hkc/internal/runtime/host"
	"github.com/hkc/hkc/internal/runtime/library"
	"github.com/hkc/hkc/internal/runtime/rt"
)

func TestOverlaysFitValue(t *testing.T) {
	registers := []rt.Value{rt.Int(1), rt.Float(1)}
	fp := frameAt(&registers[0])
	assert.True(t, fp.putInt(0, -7))
	assert.True(t, fp.putFloat(regSize, 2.5))
	assert.Equal(t, []rt.Value{rt.Int(-7), rt.Float(2.5)}, registers)

	text := rt.String("text")
	in := withK(instr{}, text)
	assert.Equal(t, unsafe.Pointer(unsafe.StringData(text.Str())), in.ref)
	assert.Equal(t, text.Int(), in.n())
	assert.EqualValues(t, regSize, unsafe.Sizeof(header{}))
}

func TestDivisionByAConstant(t *testing.T) {
	for _, d := range []int64{2, 3, 7, 8, 10, 641, 65521, 1 << 30, 1000000007, 1<<31 - 1} {
		var in instr
		in.setDivisor(int32(d))
		for _, near := range []int64{0, d, -d, d * d, 1<<63 - 1, (1<<63 - 1) / d * d, -(1 << 63) / d * d} {
			for step := range int64(5) {
				x := near + step - 2
				require.Equal(t, []int64{x / d, x % d}, []int64{in.quotient(x), in.remainder(x)}, "%d / %d", x, d)
			}
		}
	}
}

// recursion calls itself depth times by the given instructions, on %next and %me.
func recursion(depth int, call string) string {
	return fmt.Sprintf(`entry @main
global @depth
class @Box {
  method @toString @down
  method @get @down2
  getter @p @down
}
func @down(%%me) {
b0:
  %%depth = getglobal @depth
  %%done = eq %%depth, 0
  branch %%done, b1, b2
b1:
  ret "end"
b2:
  %%next = sub %%depth, 1
  setglobal @depth %%next
  %%box = instance @Box
  %%any = call @id %%box
  %%f = closure @down
  %s
  %%kept = add %%next, 1
  %%same = eq %%kept, %%depth
  %%out = select %%same, %%r, "clobbered"
  ret %%out
}
func @down2(%%me, %%x) {
b0:
  %%r = call @down %%me
  ret %%r
}
func @id(%%x) {
b0:
  ret %%x
}
func @main() {
b0:
  setglobal @depth %d
  %%r = call @down null
  builtin @print %%r
  ret 0
}
`, call, depth)
}

var waysToCall = []string{
	"%r = call @down %me", "%r = invoke @toString %any", "%r = invoke @get %any, 1", "%r = invoke @get %any", "%r = apply %f",
	"%r = getprop @p %any", `%r = concat "", %any`, "%r = builtin @str %any", "%r = protect %f",
}

func TestTheStackMovesUnderEveryKindOfCall(t *testing.T) {
	for _, call := range waysToCall {
		assert.Equal(t, []string{"end"}, run(t, recursion(2000, call)).lines, call)
	}
}

func TestRunawayRecursion(t *testing.T) {
	for _, call := range []string{waysToCall[0], "%r = protect %f"} {
		err := observe(Compile(parse(t, recursion(-1, call))).Run).err
		require.NotNil(t, err, call)
		assert.Equal(t, rt.StackOverflow().Message, err.Message)
		assert.Equal(t, rt.MaxDepth, err.Trace.Depth())
	}
}

func TestTheStackHasACap(t *testing.T) {
	m := newMachine(Compile(parse(t, recursion(0, waysToCall[0]))), library.Config{})
	_, err := rt.Try(func() rt.Value {
		m.reserve(rt.MaxStackBytes)
		return rt.Null()
	})
	assert.Equal(t, &rt.Error{Message: "Stack overflow: nested calls need more than 512 MB", Fatal: true}, err)
}

func TestACaughtErrorKeepsItsTraceAndFreesItsDepth(t *testing.T) {
	result := run(t, `entry @main
func @inner(%n) {
b0:
  %r = div 1, %n
  ret %r
}
func @body(%me) hidden {
b0:
  %r = call @inner 0
  ret %r
}
func @main() {
b0:
  %f = closure @body
  jump b1
b1:
  %i = phi [b0: 0], [b1: %next]
  %failure = protect %f
  %next = add %i, 1
  %again = lt %next, 110000
  branch %again, b1, b2
b2:
  builtin @rethrow %failure
  ret 0
}
`)
	require.NotNil(t, result.err)
	assert.Equal(t, rt.DivisionByZero, result.err.Message)
	assert.Regexp(t, `zero\n  at inner .*\n  at main .*\n$`, result.err.Render(func(int32) rt.Location { return rt.Location{} }, false))
}

// manyClasses sends instances of n classes, which keep x in different slots,
// twice through one field read, one field write and one method call.
func manyClasses(n int) string {
	var text, main strings.Builder
	text.WriteString("entry @main\n")
	for i := range n {
		fmt.Fprintf(&text, "class @C%d {\n%sslot @x\nmethod @m @m%d\n}\n", i, strings.Repeat("slot @pad\n", i%3), i%5)
		fmt.Fprintf(&main, "%%o%d = alloc @C%[1]d\ncall @visit %%o%[1]d, %[1]d\n", i)
	}
	for i := range n {
		fmt.Fprintf(&main, "call @visit %%o%d, 0\n", i)
	}
	for i := range 5 {
		fmt.Fprintf(&text, "func @m%d(%%me) {\nb0:\nret %[1]d\n}\n", i)
	}
	return text.String() + `func @visit(%o, %v) {
b0:
  %old = getfield @x %o
  setfield @x %o, %v
  %m = invoke @m %o
  %line = concat %old, " ", %m
  builtin @print %line
  ret null
}
func @main() {
b0:
` + main.String() + "ret 0\n}\n"
}

func TestSitesThatSeeManyClasses(t *testing.T) {
	for _, n := range []int{1, 7, maxEntries + 9} {
		lines := run(t, manyClasses(n)).lines
		assert.Equal(t, fmt.Sprint(n-1, " ", (n-1)%5), lines[2*n-1])
	}
}

func TestAConstantKeyInMapsOfDifferentShapes(t *testing.T) {
	assert.Equal(t, []string{"2", "2", "3", "null", "null", "2"}, run(t, `entry @main
func @show(%m) {
b0:
  %v = invoke @get %m, "k"
  builtin @print %v
  ret null
}
func @main() {
b0:
  %a = builtin @map "j", 1, "k", 2
  %b = builtin @map "k", 3, "j", 4
  %c = builtin @map
  call @show %a
  call @show %a
  call @show %b
  invoke @delete %b, "k"
  call @show %b
  call @show %c
  call @show %a
  ret 0
}
`).lines)
}

func TestOneProgramRunsInManyGoroutines(t *testing.T) {
	p := Compile(parse(t, manyClasses(20)))
	want := observe(p.Run)
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() { assert.Equal(t, want, observe(p.Run)) })
	}
	group.Wait()
}

// A hook is a standard error that runs a function when it is written to.
type hook func()

func (h hook) Write(p []byte) (int, error) {
	h()
	return len(p), nil
}

func hooked(h hook) library.Config {
	return library.Config{Host: host.New(strings.NewReader(""), io.Discard, h)}
}

func TestCancellation(t *testing.T) {
	for name, endless := range map[string]string{
		"loop":  "jump b1\nb1:\njump b1\n",
		"calls": "call @twice 100\nret 0\n",
	} {
		ctx, cancel := context.WithCancel(t.Context())
		config := hooked(hook(cancel))
		config.Context = ctx
		_, err := Compile(parse(t, "func @main() {\nb0:\nbuiltin @error 1\n"+endless+`}
func @twice(%n) {
b0:
  %done = eq %n, 0
  branch %done, b1, b2
b1:
  ret 0
b2:
  %m = sub %n, 1
  call @twice %m
  call @twice %m
  ret 0
}
`)).Run(config)
		require.NotNil(t, err, name)
		assert.Equal(t, rt.CancelledMessage, err.Message)
	}
}

func TestFinishedCallsDoNotKeepGarbageAlive(t *testing.T) {
	const program = `func @main() {
b0:
  %%ref = call @outer
  jump b1
b1:
  %%i = phi [b0: 0], [b1: %%next]
  %s
  %%next = add %%i, 1
  %%again = lt %%next, %d
  branch %%again, b1, b2
b2:
  builtin @error 1
  %%dead = eq %%ref, null
  ret %%dead
}
func @outer() {
b0:
  %%ref = call @inner 1, 2, 3
  ret %%ref
}
func @inner(%%a:int, %%b:int, %%c:int) {
b0:
  %%garbage = builtin @array
  %%ref = builtin @weak %%garbage
  ret %%ref
}
`
	for name, text := range map[string]string{
		"many small allocations": fmt.Sprintf(program, "builtin @array", sweepBytes/smallObject),
		"one large allocation":   fmt.Sprintf(program, `concat %i, "`+strings.Repeat("x", sweepBytes)+`"`, 1),
	} {
		code, err := Compile(parse(t, text)).Run(hooked(runtime.GC))
		assert.Nil(t, err, name)
		assert.Equal(t, 1, code, name)
	}
}

func TestCallsDoNotAllocate(t *testing.T) {
	allocations := func(depth int) float64 {
		p := Compile(parse(t, recursion(depth, "%r = invoke @get %any, 1")))
		return testing.AllocsPerRun(1, func() { _, _ = p.Run(library.Config{}) })
	}
	// Each round makes one closure and three calls, and the stack doubles a few times.
	assert.InDelta(t, 1000, allocations(1001)-allocations(1), 20)
}
