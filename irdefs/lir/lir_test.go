package lir_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/hkc/hkc/internal/testkit/irtest"
	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/lir"
)

const sound = `entry @main
global @total
class @Point {
  slot @x public
}

func @main() gives(null) boxed {
b0:
  %p.1:ref = alloc values 1
  store value.ref %p.1, 0, tag.float
  store value.payload %p.1, 0, -1.5e+30
  jump b1(0)
b1(%i.2:word):
  %3:bool = lt %i.2, 10
  branch %3, b2, b3
b2:
  %4:word = call @next, tag.int, %i.2
  store value.payload global @total, 0, %4
  switch %4, 1, b1(%4), b4 cases(0, 1)
b3:
  %5:word = select %3, 1, 0x400000000000002
  runtime builtin @print(string):null readonly "a\n", %5
  ret nil, 0
b4 cold:
  trap
}

func @next(%p0:int|null) gives(int) {
b0(%x.1:ref, %x.2:word):
  %3:bool = same %x.1, tag.int
  check %3 else add(int|null, int):int readonly %x.1, %x.2, tag.int, 1
  %4:word = add %x.2, 1
  ret %4
}
`

// allocated has a reference that is saved in a register, and spilled across a call.
const allocated = `entry @main

func @main() gives(null) boxed on amd64 frame(1, 1) {
b0:
  poll
  %a.1:ref@rbx = alloc array 1
  move 0 to @rsi
  jump b1(0)
b1(%i.2:word) holds(%i.2@rsi, %a.1@rbx):
  poll saves(%a.1@rbx, %i.2@rsi)
  %3:word@rsi = add %i.2@rsi, 1
  %4:flags = lt %3@rsi, 10
  branch %4, b1(%3), b2
b2 holds(%a.1@rbx):
  move %a.1@rbx to @s0
  call @idle roots(@s0)
  runtime builtin @print(array):null readonly %a.1@s0, 0
  move nil to @rbx
  move 0 to @rsi
  ret nil@rbx, 0@rsi
}

func @idle() gives(null) on amd64 frame(0, 0) {
b0:
  ret
}
`

var encodable = []*irdefs.Invariant{lir.FlagsFresh, lir.Polled, lir.Allocated, lir.RootsExact}

func TestTextReadsBack(t *testing.T) {
	for ir, text := range map[*irdefs.IR]string{lir.IR: sound, lir.Machine: allocated} {
		require.Equal(t, text, irdefs.Text(irtest.Parse(t, ir, text)))
		untidy := strings.NewReplacer("\n", " // note\r\n\r\n", "  ", "\t").Replace(strings.TrimSpace(text))
		require.Equal(t, text, irdefs.Text(irtest.Parse(t, ir, untidy)))
	}
}

func TestBrokenIRIsNamed(t *testing.T) {
	irtest.Spoil(t, lir.IR, sound, []irtest.Case{
		{Old: "add %x.2, 1", New: "add %x.2", Want: "well-formed: in next: it has 1 operands and takes 2, at `b0: %4:word = add %x.2`"},
		{Old: "add %x.2, 1", New: "add %x.1, 1", Want: "well-typed: in next: %x.1 is ref, not word, at `b0: %4:word = add %x.1, 1`"},
		{Old: "%3:bool = lt", New: "%3:word = lt", Want: "well-typed: in main: %3 is word, not bool, at `b1: %3:word = lt %i.2, 10`"},
		{Old: "value.ref %p.1, 0, tag.float", New: "value.ref %p.1, 0, 7", Want: "well-typed: in main: 7 is word, not ref, at `b0: store value.ref %p.1, 0, 7`"},
		{Old: "value.payload %p.1, 0, -1.5e+30", New: "value.payload %p.1, 0, %p.1", Want: "well-typed: in main: %p.1 is ref, not word, at `b0: store value.payload %p.1, 0, %p.1`"},
		{Old: "store value.payload global", New: "store bytes1 global", Want: "well-formed: in main: there is no such field to store, at `b2: store bytes1 global @total, 0, %4`"},
		{Old: "alloc values 1", New: "alloc values 0", Want: "well-formed: in main: 0 is not a constant from 1 to 4194304, at `b0: %p.1:ref = alloc values 0`"},
		{Old: "@next, tag.int, %i.2", New: "@next, %i.2", Want: "well-formed: in main: it has 1 operands and takes 2, at `b2: %4:word = call @next, %i.2`"},
		{Old: "ret nil, 0", New: "ret 0", Want: "well-formed: in main: it has 1 operands and takes 2, at `b3: ret 0`"},
		{Old: "select %3, 1,", New: "select %3, %4,", Want: "defined-before-use: in main: %4 is not defined on every path to here, at `b3: %5:word = select %3, %4, 0x400000000000002`"},
		{Old: "%5:word = select", New: "%4:word = select", Want: "single-assignment: in main: %4 is defined twice, at `b3: %4:word = select %3, 1, 0x400000000000002`"},
		{Old: "@print", New: "@shout", Want: "names-resolve: in main: the site's instruction does not take these operands, at `b3: runtime builtin @shout(string):null readonly \"a\\n\", %5`"},
		{Old: "else add(", New: "else call(", Want: "names-resolve: in next: the runtime cannot perform this instruction, at `b0: check %3 else call(int|null, int):int readonly %x.1, %x.2, tag.int, 1`"},
		{Old: "jump b1(0)", New: "jump b1", Want: "phis-match-edges: in main: 0 values are given to b1(%i.2:word), at `b0: jump`"},
		{Old: "b2, b3", New: "b2, b2", Want: "ordered-blocks: in main: two edges lead to b2, at `b1(%i.2:word)`"},
		{Old: "branch %3, b2, b3", New: "jump b2", Want: "ordered-blocks: in main: no earlier block leads to this one, at `b3`"},
		{Old: "cases(0, 1)", New: "cases(0, 2)", Want: "ordered-blocks: in main: the block does not end in a transfer that fits its edges, at `b2`"},
		{Old: "trap", New: "jump b0", Want: "ordered-blocks: in main: an edge leads to the entry or out of the function, at `b4 cold`"},

		{Old: "b2, b3", New: "b2, b9", Want: "f:15:18: error: b9 is not defined"},
		{Old: "trap", New: "poll", Want: "f:25:3: error: expected an instruction, found `poll`"},
		{Old: "call @next", New: "call @last", Want: "f:17:18: error: there is no function last"},
		{Old: "%4:word = add", New: "%4:int = add", Want: "f:32:6: error: expected a class, found `int`"},
	})
}

func TestBrokenAllocationIsNamed(t *testing.T) {
	irtest.Spoil(t, lir.Machine, allocated, []irtest.Case{
		{Old: "  move 0 to @rsi\n  jump", New: "  jump", Want: "allocated: in main: 0 is not in the location that is claimed for it, @rsi, at `b0: jump`"},
		{Old: "  move %a.1@rbx to @s0\n", New: "", Want: "allocated: in main: %a.1 is not in the location that is claimed for it, @s0, at `b2: runtime builtin @print(array):null readonly %a.1@s0, 0`"},
		{Old: "%3:word@rsi = add", New: "%3:word@rbx = add", Want: "allocated: in main: %3 is not in the location that is claimed for it, @rsi, at `b1: %4:flags = lt %3@rsi, 10`"},
		{Old: "%3:word@rsi = add", New: "%3:word@rsp = add", Want: "allocated: in main: %3 cannot be in rsp, at `b1: %3:word@rsp = add %i.2@rsi, 1`"},
		{Old: "saves(%a.1@rbx, %i.2@rsi)", New: "saves(%i.2@rsi)", Want: "allocated: in main: %a.1 is not in the location that is claimed for it, @rbx, at `b1: branch %4`"},
		{Old: "%a.1@s0, 0", New: "%a.1@rbx, 0", Want: "allocated: in main: %a.1 is not in the location that is claimed for it, @rbx, at `b2: runtime builtin @print(array):null readonly %a.1@rbx, 0`"},
		{Old: "ret nil@rbx, 0@rsi", New: "ret nil@rbx, 0", Want: "allocated: in main: its operands are not where the calling convention puts them, at `b2: ret nil@rbx, 0`"},
		{Old: "frame(1, 1)", New: "frame(0, 1)", Want: "allocated: in main: the frame has no room for the operands of the site, at `b2: runtime builtin @print(array):null readonly %a.1@s0, 0`"},
		{Old: "frame(1, 1)", New: "frame(1, 0)", Want: "allocated: in main: %a.1 is given no location of this function, at `b2: move %a.1@rbx to @s0`"},

		{Old: " roots(@s0)", New: "", Want: "roots-exact: in main: %a.1 is live in s0, which is no root, at `b2: call @idle`"},
		{Old: "%a.1@s0, 0", New: "%a.1@s0, 0 roots(@s0)", Want: "roots-exact: in main: the root s0 holds nothing that is live, at `b2: runtime builtin @print(array):null readonly %a.1@s0, 0 roots(@s0)`"},
		{
			Old:  "@s0\n  call @idle roots(@s0)\n  runtime builtin @print(array):null readonly %a.1@s0",
			New:  "@s1\n  call @idle\n  runtime builtin @print(array):null readonly %a.1@s1",
			Want: "roots-exact: in main: %a.1 is in the wrong half of the stack, s1, at `b2: move %a.1@rbx to @s1`",
		},

		{Old: "b0:\n  poll\n", New: "b0:\n", Want: "polled: in main: the function makes calls, and its entry does not poll, at `b0`"},
		{Old: "  poll saves(%a.1@rbx, %i.2@rsi)\n", New: "", Want: "polled: in main: a loop at or before this block does not poll, at `b1(%i.2:word) holds(%i.2@rsi, %a.1@rbx)`"},
		{Old: "  branch", New: "  %5:word@rdi = neg %3@rsi\n  branch", Want: "flags-fresh: in main: %4 is not in the flags here, at `b1: branch %4`"},

		{Old: "@rbx = alloc", New: "@x3 = alloc", Want: "f:6:11: error: x3 is no location"},
		{Old: "on amd64 frame(0", New: "on arm64 frame(0", Want: "f:23:29: error: all functions are on amd64, or all are on arm64"},
	}, encodable...)
}

func FuzzParse(f *testing.F)        { irtest.Fuzz(f, lir.IR, sound) }
func FuzzParseMachine(f *testing.F) { irtest.Fuzz(f, lir.Machine, allocated) }
