package interp_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hkc/hkc/irdefs/lir"
)

func lowMain(body string) string { return "func @main() gives(any) boxed {\nb0:\n" + body + "\n}\n" }

func TestLowLoopsCallsAndMemory(t *testing.T) {
	result, _ := run(t, lir.IR, lowMain(`
  %10:ref = alloc unboxed-array 2
  %1:ref = load array.items %10, 0
  jump b1(1, 2, 0)
b1(%2:word, %3:word, %4:word):
  %5:word = add %4, 1
  %6:bool = lt %4, 3
  branch %6, b1(%3, %2, %5), b2
b2:
  store unboxed %1, 1, %2
  %7:word = load unboxed %1, 1
  %8:word = call @tenfold, %7
  %9:word = add %8, %3
  ret tag.int, %9`)+`func @tenfold(%p0:int) gives(int) {
b0(%1:word):
  %2:word = mul %1, 10
  ret %2
}
`, 0)
	require.Nil(t, result.Err)
	assert.Equal(t, 21, result.Code)
}

func TestLowStepLimit(t *testing.T) {
	result, _ := run(t, lir.IR, lowMain("jump b1\nb1:\njump b1"), 100)
	require.NotNil(t, result.Err)
	assert.True(t, result.Err.Fatal)
	assert.Nil(t, result.Fault)
}

func TestLowFaultsNameTheInstruction(t *testing.T) {
	const values, end = "%1:ref = alloc values 2\n", "\nret nil, 0"
	for _, c := range []struct{ before, instr, after, message string }{
		{"", "trap", "", "no run should get here"},
		{"", "check false else add(int, int):int tag.int, 1, tag.int, 2", end, "the site does not fail"},
		{"", "%1:word = div 1, 0", end, "no result"},
		{"", "runtime add(int, int):int tag.int, 1, nil, 0", end, "an operand is stated to be int, but is null"},
		{"", "%1:word = runtime add(float, int):int tag.float, 1.0, tag.int, 2", end, "the result is stated to be int, but is float"},
		{values, "%2:ref = load value.ref %1, 2", end, "out of bounds"},
		{values, "store value.payload %1, -1, 0", end, "out of bounds"},
		{values, "%2:word = load array.boxed-count %1, 0", end, "no field array.boxed-count"},
		{"", "%1:word = load value.payload nil, 0", end, "no object"},
		{"", `%1:word = load bytes4 "abcde", 2`, end, "out of bounds"},
		{"", `%1:ref = offset "abc", 3`, end, "outside"},
		{"", `ret "abc", 0x400000000000004`, "", "does not go with"},
		{"%1:ref = alloc scalars 1\n", `store value.ref %1, 0, "abc"`, end, "among scalars"},
		{"", "call 7", end, "no function 7"},
		{"", "call 0, nil, 0", end, "does not take 1 boxed"},
	} {
		t.Run(c.instr, func(t *testing.T) {
			result, _ := run(t, lir.IR, lowMain(c.before+c.instr+c.after), 0)
			require.NotNil(t, result.Fault)
			assert.Equal(t, c.instr, result.Fault.Instr)
			assert.Contains(t, result.Fault.Message, c.message)
		})
	}
}
