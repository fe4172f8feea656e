package interp_test

import (
	"context"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hkc/hkc/internal/engine/interp"
	"github.com/hkc/hkc/internal/runtime/host"
	"github.com/hkc/hkc/internal/runtime/library"
	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/join"
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/source"
	"github.com/hkc/hkc/irdefs/step"
)

func parse(t *testing.T, ir *irdefs.IR, text string) irdefs.Program {
	t.Helper()
	files := &source.Set{}
	p, err := ir.Parse(files, files.Add("test", text))
	require.NoError(t, err)
	require.NoError(t, irdefs.Check(p))
	return p
}

func run(t *testing.T, ir *irdefs.IR, text string, maxSteps int64) (interp.Result, string) {
	t.Helper()
	var out strings.Builder
	result := interp.Run(parse(t, ir, text), library.Config{Host: host.New(strings.NewReader(""), &out, io.Discard)}, maxSteps)
	return result, out.String()
}

// Each of these swaps two variables three times, and returns a * 10 + b.
var swaps = map[string]struct {
	ir   *irdefs.IR
	text string
}{
	"mutable": {step.IR, `func @main() {
  %a = copy 1
  %b = copy 2
  %i = copy 0
  loop L1 {
    %more = lt %i, 4
    exit L1 unless %more
    %i = add %i, 1
    block L2 {
      %skip = eq %i, 2
      if L3 %skip {
        repeat L1
      } else {
        exit L2
      }
      ret 99
    }
    %t = copy %a
    %a = copy %b
    %b = copy %t
  }
  %tens = mul %a, 10
  %r = add %tens, %b
  ret %r
}
`},
	"threaded": {step.IR, `func @main() threaded {
  loop L1 carries(%a = 1, %b = 2, %i = 0) yields(%x, %y) {
    %done = ge %i, 3
    exit L1(%a, %b) if %done
    %next = add %i, 1
    repeat L1(%b, %a, %next)
  }
  %tens = mul %x, 10
  %r = add %tens, %y
  ret %r
}
`},
	"join": {join.IR, `func @main() {
  entry.0:
    enter loop.1(3) carrying(1, 2, 0) break post_k.1
  post_k.1(%x, %y):
    %tens = mul %x, 10
    %r = add %tens, %y
    ret %r
  fragment loop.1(%n) exits(break) {
    loop_step.0(%a, %b, %i):
      %more = lt %i, %n
      if %more, loop_body.1, k_exit.2
    loop_body.1:
      %next = add %i, 1
      goto loop_step.0(%b, %a, %next)
    k_exit.2:
      leave break(%a, %b)
  }
}
`},
	"mir": {mir.IR, `func @main() {
b0:
  store #0 10
  jump b1
b1:
  %a = phi [b0: 1], [b1: %b]
  %b = phi [b0: 2], [b1: %a]
  %i = phi [b0: 0], [b1: %next]
  %next = add %i, 1
  %more = lt %i, 3
  branch %more, b1, b2
b2:
  %ten = load #0
  %tens = mul %a, %ten
  %r = add %tens, %b
  ret %r
}
`},
}

func TestControlFlowAndTheStepLimit(t *testing.T) {
	for name, swap := range swaps {
		result, _ := run(t, swap.ir, swap.text, 0)
		assert.Equal(t, interp.Result{Code: 21, Steps: result.Steps}, result, name)

		enough, _ := run(t, swap.ir, swap.text, result.Steps)
		assert.Equal(t, result, enough, name)
		short, _ := run(t, swap.ir, swap.text, result.Steps-1)
		assert.EqualError(t, short.Err, rt.StepLimitMessage, name)
	}
}

func TestAnEmptyLoopStops(t *testing.T) {
	const endless = "func @main() {\n  loop L1 {\n  }\n}\n"
	result, _ := run(t, step.IR, endless, 100)
	assert.EqualError(t, result.Err, rt.StepLimitMessage)

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	assert.EqualError(t, interp.Run(parse(t, step.IR, endless), library.Config{Context: ctx}, 0).Err, rt.CancelledMessage)
}

func TestRunawayRecursion(t *testing.T) {
	result, _ := run(t, step.IR, "func @main() {\n  call @main\n}\n", 0)
	require.EqualError(t, result.Err, rt.StackOverflow().Message)
	assert.Equal(t, rt.MaxDepth, result.Err.Trace.Depth())
}

func program(body string) string {
	return `entry @main
global @g
class @A {
  slot @x
}
class @"E::V" variant {
  slot @v
}
func @main() {
` + body + `
}
func @first(%me) {
  %v = captured #0 %me
  ret %v
}
func @int(%n:int) {
}
func @fails(%me) {
  fail @"no luck"
}
`
}

func TestObjectsAndVariables(t *testing.T) {
	result, out := run(t, step.IR, program(`%cell = newcell 1
setcell %cell, 2
%f = closure @first %cell
%same = apply %f
%two = getcell %same
%a:@A = alloc @A
setslot @x #0 %a, %two
setfield @extra %a, 3
setglobal @g %a
%g = getglobal @g
%x = getfield @x %g
%extra = getprop @extra %g
%e = variant @"E::V" 4
%four = payload #0 %e
%h = closure @fails
%failure = protect %h
%message = builtin @failure-message %failure
%line = concat %x, %extra, %four, " ", %message
builtin @print %line`), 0)
	assert.Nil(t, result.Err)
	assert.Equal(t, "234 no luck\n", out)
}

func TestAFalseFactIsAFault(t *testing.T) {
	for body, want := range map[string]string{
		`%x:int = copy "a"`:                                "in main, at `%x.1:int = copy \"a\"`: %x.1 is stated to be int, but is string",
		`%x:@A = variant @"E::V" 1`:                        `is stated to be @A, but is @"E::V"`,
		`%x:none = copy null`:                              "is stated to be none, but is null",
		`call @int 1.5`:                                    "in int: %n.1 is stated to be int, but is float",
		`payload #0 1`:                                     "1 is Integer, which lacks",
		"%e = variant @\"E::V\" 1\npayload #1 %e":          "is E, which lacks",
		`getcell null`:                                     "null is Void, which lacks",
		`setcell "a", 1`:                                   `"a" is String, which lacks`,
		"%f = closure @first\nprotect %f":                  "in first, at `%v.2 = captured #0 %me.1`",
		"%f = builtin @future 1\nbuiltin @FileBox.read %f": "is Future, which lacks",
	} {
		result, _ := run(t, step.IR, program(body), 0)
		require.NotNil(t, result.Fault, body)
		assert.ErrorContains(t, result.Fault, want)
		assert.True(t, result.Err.Fatal)
	}
}
