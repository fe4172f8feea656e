package join_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/hkc/hkc/internal/testkit/irtest"
	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/join"
)

const sound = `entry @main

func @main() {
  entry.0:
    %n.1 = copy 3
    enter loop.1(%n.1) carrying(0) break post_k.1
  post_k.1(%i.5):
    ret %i.5
  fragment loop.1(%n.2) exits(break) {
    loop_step.0(%i.3):
      %6 = lt %i.3, %n.2
      if %6, loop_body.1, k_exit.2(%i.3)
    loop_body.1:
      %i.4 = add %i.3, 1
      goto loop_step.0(%i.4)
    k_exit.2(%i.7):
      leave break(%i.7)
  }
}
`

func TestTextReadsBack(t *testing.T) {
	require.Equal(t, sound, irdefs.Text(irtest.Parse(t, join.IR, sound)))
}

func TestBrokenIRIsNamed(t *testing.T) {
	irtest.Spoil(t, join.IR, sound, []irtest.Case{
		{Old: "%i.3, %n.2", New: "%i.3, %n.1", Want: "defined-before-use: in main: %n.1 is not defined on every path to here, at `%6 = lt %i.3, %n.1`"},
		{Old: "ret %i.5", New: "ret %i.3", Want: "defined-before-use: in main: %i.3 is not defined on every path to here, at `post_k.1(%i.5): ret %i.3`"},
		{Old: "loop_step.0(%i.4)", New: "loop_step.0", Want: "envs-match: in main: 0 values are given for (%i.3), at `loop_body.1: goto loop_step.0`"},
		{Old: "break(%i.7)", New: "break", Want: "envs-match: in main: 0 values are given for (%i.5), at `k_exit.2(%i.7): leave break`"},
		{Old: "loop.1(%n.1)", New: "loop.1()", Want: "closed-fragments: in main: 0 values are given for (%n.2), at `entry.0: enter loop.1() carrying(0) break post_k.1`"},
		{Old: "leave break(%i.7)", New: "ret 0", Want: "closed-fragments: in main: the fragment never takes its exit break, at `k_exit.2(%i.7): ret 0`"},
		{Old: "if %6, loop_body.1,", New: "goto", Want: "ordered-continuations: in main: no earlier continuation calls this one, at `loop_body.1: goto loop_step.0(%i.4)`"},
		{Old: "leave break(%i.7)", New: "goto post_k.1(%i.7)", Want: "f:17:12: error: post_k.1 is not defined"},
		{Old: "exits(break)", New: "exits(done)", Want: "f:9:12: error: the host of loop.1 expects the exits (break)"},
	})
}

func TestMergedHasNoFragment(t *testing.T) {
	require.Equal(t, []string{
		"no-enter: in main: this form should be gone, at `entry.0: enter loop.1(%n.1) carrying(0) break post_k.1`",
		"no-leave: in main: this form should be gone, at `k_exit.2(%i.7): leave break(%i.7)`",
	}, irtest.Violations(irtest.Parse(t, join.IR, sound), join.Merged.Invariants()...))
}

func FuzzParse(f *testing.F) { irtest.Fuzz(f, join.IR, sound) }
