package step_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/hkc/hkc/internal/testkit/irtest"
	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/step"
)

const mutable = `entry @main

func @main() {
  %i.1 = copy 0
  loop L1 shape P1-simple carries(%i.1) yields(%i.1) {
    %2 = lt %i.1, 3
    exit L1 unless %2
    block L2 {
      %t.3 = copy 1
    }
    %i.1 = add %i.1, 1
  }
  ret %i.1
}
`

const threaded = `entry @main

func @main() threaded {
  loop L1 carries(%i.1 = 0) yields(%i.5) {
    %2 = lt %i.1, 3
    if L2 %2 yields(%i.4) {
      %i.3 = add %i.1, 1
      exit L2(%i.3)
    } else {
      exit L1(%i.1)
    }
    repeat L1(%i.4)
  }
  ret %i.5
}
`

func TestTextReadsBack(t *testing.T) {
	for _, text := range []string{mutable, threaded} {
		require.Equal(t, text, irdefs.Text(irtest.Parse(t, step.IR, text)))
	}
}

func TestBrokenMutableIRIsNamed(t *testing.T) {
	irtest.Spoil(t, step.IR, mutable, []irtest.Case{
		{Old: "ret %i.1", New: "ret %t.3", Want: "defined-before-use: in main: %t.3 is not defined on every path to here, at `ret %t.3`"},
		{Old: "%i.1 = add", New: "%t.3 = add", Want: "single-assignment: in main: %t.3 is assigned outside the body that first assigns it, at `%t.3 = add %i.1, 1`"},
		{Old: "%t.3 = copy 1", New: "repeat L2", Want: "exits-enclosed: in main: the region is not a loop, at `repeat L2`"},
		{Old: "%t.3 = copy 1", New: "%t.3 = load #0", Want: "well-formed: in main: this IR has no such operation, at `%t.3 = load #0`"},
		{Old: " unless %2", New: "", Want: "no-dead-steps: in main: no run reaches this statement, at `block L2`"},
		{Old: " carries(%i.1)", New: "", Want: "carriers-known: in main: the region should carry (%i.1) and yield (%i.1), at `loop L1 shape P1-simple yields(%i.1)`"},
		{Old: "exit L1", New: "exit L2", Want: "f:7:5: error: L2 does not name an enclosing region"},
	}, step.Mutable, step.NoDeadSteps, step.CarriersKnown)
}

func TestBrokenThreadedIRIsNamed(t *testing.T) {
	irtest.Spoil(t, step.IR, threaded, []irtest.Case{
		{Old: "repeat L1(%i.4)", New: "repeat L1", Want: "boundaries-match: in main: 0 values are given for (%i.1), at `repeat L1`"},
		{Old: "exit L2(%i.3)", New: "builtin @print 1", Want: "boundaries-match: in main: a body reaches its end without giving %i.4, at `if L2 %2 yields(%i.4)`"},
		{Old: "%i.3 = add", New: "%i.1 = add", Want: "single-assignment: in main: %i.1 is defined twice, at `%i.1 = add %i.1, 1`"},
	}, step.Threaded)
}

func TestThreadingIsChecked(t *testing.T) {
	require.Equal(t, []string{"env-threaded: in main: the function still has mutable variables, at `func @main()`"},
		irtest.Violations(irtest.Parse(t, step.IR, mutable), step.Threaded))
	require.Equal(t, []string{"mutable-variables: in main: the function is threaded, at `func @main()`"},
		irtest.Violations(irtest.Parse(t, step.IR, threaded), step.Mutable))
}

func FuzzParse(f *testing.F) { irtest.Fuzz(f, step.IR, mutable, threaded) }
