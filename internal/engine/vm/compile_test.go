package vm

import (
	"fmt"
	"math/rand/v2"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hkc/hkc/internal/runtime/library"
)

const digits = `func @digits() {
b0:
  %text:string = builtin @str 120
  %n:int = builtin @String.length %text
  jump b1
b1:
  %i:int = phi [b0: 0], [b3: %next]
  %sum:int = phi [b0: 0], [b3: %after]
  %more = ilt %i, %n
  branch %more, b2, b4
b2:
  %c:int = builtin @String.charCodeAt %text, %i
  %low = ige %c, 48
  %high = ile %c, 57
  %digit = and %low, %high
  branch %digit, b5, b3
b5:
  %added = iadd %sum, %c
  jump b3
b3:
  %after:int = phi [b2: %sum], [b5: %added]
  %next = iadd %i, 1
  jump b1
b4:
  %r = imod %sum, 48
  ret %r
}
`

// The PHIs need no move, the conditions no Bool, and the loop no plain jump.
func TestListing(t *testing.T) {
	assert.Equal(t, 3, run(t, digits).code)
	assert.Equal(t, `func digits: 0 parameters, 5 registers
    1  builtin         r0, @str, 120
    2  length          r1, r0
    3  const &         r2, 0
    4  const           r3, 0
    5  unless.ilt      r2, r1, -> 11
    6  byteat &        r4, r0, r2
    7  unless.within   r4, 48..57, -> 9
    8  iadd            r3, r3, r4
    9  inc &           r2, 1
   10  if.ilt          r2, r1, -> 6
   11  mod.k           r3, r3, 48
   12  ret             r3
`, Compile(parse(t, digits)).Listing())
}

func TestEveryInstructionCanBeListed(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	listing := Compile(parse(t, randomFunction(1))).Listing() + Compile(parse(t, prelude+"func @main() {\nb0:\nret 0\n}\n"+pairFunction("f", "$ = getslot @y #0 %box"))).Listing()
	for _, f := range families() {
		listing += Compile(parse(t, f.program(random))).Listing()
	}
	listing = strings.ReplaceAll(listing, "unless", "if")
	for code, info := range opcodes {
		if code := opcode(code); code != opPoll && code != opHalt && code != opIfGeneral && !strings.HasPrefix(info.name, "switch") {
			assert.True(t, strings.Contains(listing, "  "+info.name+" "), info.name)
		}
	}
}

func TestRangesAgreeWithTheEvaluator(t *testing.T) {
	var funcs, main strings.Builder
	n := 0
	for _, two := range tuples([][]sample{samples("", "ilt", "ile", "igt", "ige", "ieq", "ine"), samples("", "and", "or"),
		samples("", "ilt", "ile", "igt", "ige", "ieq", "ine"), samples("", "-1", "1", "3", "4294967296")}) {
		fmt.Fprintf(&funcs, "func @f%d(%%x:int) {\nb0:\n%%a = %s %%x, 1\n%%b = %s %%x, %s\n%%c = %s %%a, %%b\nbuiltin @print %%c\nret 0\n}\n",
			n, two[0].text, two[2].text, two[3].text, two[1].text)
		for _, x := range []int64{-1 << 63, -2, -1, 0, 1, 2, 3, 4, 1 << 32, 1<<63 - 1} {
			fmt.Fprintf(&main, "call @f%d %d\n", n, x)
		}
		n++
	}
	assert.Len(t, run(t, "func @main() {\nb0:\n"+main.String()+"ret 0\n}\n"+funcs.String()).lines, 10*n)
}

// wide keeps n variables live across n branches, each of which changes one.
func wide(n int) string {
	var text strings.Builder
	text.WriteString("func @main() {\nb0:\n%sum0 = copy 0\n")
	for i := range n {
		fmt.Fprintf(&text, "%%v%d = add 0, %[1]d\n", i)
	}
	for i := range n {
		fmt.Fprintf(&text, `jump test%d
test%[1]d:
%%rest%[1]d = mod %%v%[1]d, 2
%%odd%[1]d = eq %%rest%[1]d, 1
branch %%odd%[1]d, then%[1]d, join%[1]d
then%[1]d:
%%w%[1]d = add %%v%[1]d, 1
jump join%[1]d
join%[1]d:
%%x%[1]d = phi [test%[1]d: %%v%[1]d], [then%[1]d: %%w%[1]d]
`, i)
	}
	for i := range n {
		fmt.Fprintf(&text, "%%sum%d = add %%sum%d, %%x%[2]d\n", i+1, i)
	}
	return text.String() + fmt.Sprintf("builtin @print %%sum%d\nret 0\n}\n", n)
}

func TestAFrameHoldsOnlyWhatIsLive(t *testing.T) {
	const n = 3000
	text := wide(n)
	assert.Equal(t, []string{fmt.Sprint(n * n / 2)}, run(t, text).lines)
	assert.Less(t, compiled(t, text)[0].size/regSize, reg(n+10))
}

// A call in the dispatch loop that Go doesn't inline spills its registers, and
// slows every instruction.
func TestTheDispatchLoopIsInlined(t *testing.T) {
	if _, err := exec.LookPath("go"); err != nil {
		t.Skip("needs the go command")
	}
	notes, err := exec.CommandContext(t.Context(), "go", "build", "-gcflags=-m=2", ".").CombinedOutput()
	require.NoError(t, err)
	require.Contains(t, string(notes), "can inline (*instr).iadd ")
	for line := range strings.Lines(string(notes)) {
		helper := strings.Contains(line, "fastpath.go:") || strings.Contains(line, "memory.go:")
		assert.False(t, helper && strings.Contains(line, "cannot inline") || strings.Contains(line, "considered 'big'"), line)
	}
}

func BenchmarkCompile(b *testing.B) {
	for _, n := range []int{1000, 10000} {
		p := Compile(parse(b, wide(n)))
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				m := newMachine(p, library.Config{})
				m.compiler.compile(m, m.function(0))
			}
		})
	}
}

func BenchmarkCall(b *testing.B) {
	for _, call := range waysToCall {
		p := Compile(parse(b, recursion(1000, call)))
		b.Run(strings.TrimPrefix(call, "%r = "), func(b *testing.B) {
			for b.Loop() {
				_, _ = p.Run(library.Config{})
			}
		})
	}
}
