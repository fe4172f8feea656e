package mir_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/hkc/hkc/internal/testkit/irtest"
	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/op"
)

const sound = `entry @main
global @total
class @Point {
  slot @x public
  method @norm @Point.norm
}
class @"Opt::Some" variant {
  slot @0
}

func @main() {
b0:
  %p.1:@Point = alloc @Point
  setslot @x #0 %p.1, -1.5e+30
  %2:@"Opt::Some" = variant @"Opt::Some" "a \"b\"\n"
  jump b1
b1:
  %i.3:int = phi [b0: 0], [b2: %5]
  %4 = ilt %i.3, 9223372036854775807
  branch %4, b2, b3
b2:
  %5 = iadd %i.3, 1
  setglobal @total %5
  jump b1
b3:
  %6:float|null = call @Point.norm %p.1
  builtin @print %6
  ret NaN
}

func @Point.norm(%me.1) hidden noinline {
b0:
  %2 = gt flipped %me.1, null
  ret %2
}
`

func TestTextReadsBack(t *testing.T) {
	require.Equal(t, sound, irdefs.Text(irtest.Parse(t, mir.IR, sound)))
	untidy := strings.NewReplacer("\n", " // note\r\n\r\n", "  ", "\t").Replace(strings.TrimSpace(sound))
	require.Equal(t, sound, irdefs.Text(irtest.Parse(t, mir.IR, untidy)))
}

func TestBrokenIRIsNamed(t *testing.T) {
	irtest.Spoil(t, mir.IR, sound, []irtest.Case{
		{Old: "iadd %i.3, 1", New: "iadd %i.3", Want: "well-formed: in main: iadd has 1 operands and takes 2, at `%5 = iadd %i.3`"},
		{Old: "iadd %i.3, 1", New: "iadd %i.3, 1.0", Want: "well-typed: in main: 1.0 is float, not int, at `%5 = iadd %i.3, 1.0`"},
		{Old: "branch %4", New: "branch %i.3", Want: "well-typed: in main: %i.3 is int, not bool, at `b1: branch %i.3, b2, b3`"},
		{Old: "@x #0", New: "@x #1", Want: "well-typed: in main: %p.1 is not proven to keep x in slot 1, at `setslot @x #1 %p.1, -1.5e+30`"},
		{Old: "@print %6", New: "@print %5", Want: "defined-before-use: in main: %5 is not defined on every path to here, at `builtin @print %5`"},
		{Old: "setglobal @total", New: "%5 = copy", Want: "single-assignment: in main: %5 is defined twice, at `%5 = copy %5`"},
		{Old: "@print", New: "@shout", Want: "names-resolve: in main: there is no built-in shout with 1 operands, at `builtin @shout %6`"},
		{Old: "setglobal @total", New: "setglobal @sum", Want: "names-resolve: in main: there is no global sum, at `setglobal @sum %5`"},
		{Old: "norm %p.1", New: "norm", Want: "names-resolve: in main: Point.norm has 1 parameters, at `%6:float|null = call @Point.norm`"},
		{Old: ", [b2: %5]", New: "", Want: "phis-match-edges: in main: 0 values are given for (%i.3), at `b2: jump b1`"},
		{Old: "b2, b3", New: "b2, b2", Want: "ordered-blocks: in main: both edges lead to one block, at `b1: branch %4, b2, b2`"},
		{Old: "branch %4, b2, b3", New: "jump b2", Want: "ordered-blocks: in main: no earlier block leads to this one, at `b3: ret NaN`"},
		{Old: "setglobal @total", New: "store #0", Want: "no-store: in main: this form should be gone, at `store #0 %5`"},

		{Old: "b2, b3", New: "b2, b9", Want: "f:20:18: error: b9 is not defined"},
		{Old: "iadd", New: "plus", Want: "f:22:8: error: expected an instruction, found `plus`"},
		{Old: "[b2: %5]", New: "[b3: %5]", Want: "f:18:28: error: no edge leads from this block to the PHI"},
		{Old: "%5 = iadd", New: "%99999999 = iadd", Want: "f:22:3: error: the variable numbers of this file are too high"},
		{Old: "entry @main", New: "entry @Point.norm", Want: "f:1:1: error: the entry Point.norm is not a function without parameters"},
	}, mir.SSA.Invariants()...)
}

func TestEveryViolationIsListed(t *testing.T) {
	broken := strings.NewReplacer("@print", "@shout", "iadd %i.3, 1", "iadd %i.3").Replace(sound)
	require.Len(t, irtest.Violations(irtest.Parse(t, mir.IR, broken)), 2)
}

func TestTidyRestoresTheOrder(t *testing.T) {
	program := irtest.Parse(t, mir.IR, sound)
	f := program.(*mir.Module).Funcs[0]
	slices.Reverse(f.Blocks[1:])
	f.Append(&mir.Block{}).SetRet(op.Null)
	require.NotEmpty(t, irtest.Violations(program))
	f.Tidy()
	require.Empty(t, irtest.Violations(program))
	require.Len(t, f.Blocks, 4)
}

func FuzzParse(f *testing.F) { irtest.Fuzz(f, mir.IR, sound) }
