package operation_test

import (
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/hkc/hkc/internal/operation"
	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/internal/testkit/irtest"
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/op"
)

func TestFold(t *testing.T) {
	for instr, want := range map[string]string{
		`add 9223372036854775807, 1`:            "-9223372036854775808",
		`add 1, 0.5`:                            "1.5",
		`concat "a", 1, null`:                   `"a1null"`,
		`flt NaN, 1.0`:                          "false",
		`iin 3, 8`:                              "true",
		`iin 67, -1`:                            "false",
		`select false, 1, "b"`:                  `"b"`,
		`builtin @String.substring "abc", 1, 2`: `"b"`,

		`div 1, 0`:                      "",
		`add 1, %p`:                     "",
		`lt 1, "a"`:                     "",
		`builtin @print 1`:              "",
		`builtin @exit 1`:               "",
		`builtin @String.split "a", ""`: "",
		`newcell 1`:                     "",

		`add "` + strings.Repeat("a", 1024) + `", "b"`: "",
	} {
		m := irtest.Parse(t, mir.IR, "func @main() {\nb0:\n%p = builtin @args\n%r = "+instr+"\nret %r\n}\n").(*mir.Module)
		f, got := m.Funcs[0], ""
		if v, ok := operation.Fold(f.Func, &f.Blocks[0].Instrs[1]); ok {
			got = f.ValueText(v)
		}
		assert.Equal(t, want, got, "%.60s", instr)
	}
}

func TestConstantsRoundTrip(t *testing.T) {
	var f op.Func
	for _, v := range []op.Value{op.Null, op.True, op.False, f.Int(math.MinInt64), f.Float(math.NaN()), f.Str(""), f.Str("a")} {
		c, ok := operation.Const(operation.Value(f.Const(v)))
		assert.True(t, ok)
		assert.Equal(t, v, f.Intern(c))
	}
	_, ok := operation.Const(rt.NewMap().Value())
	assert.False(t, ok)
}
