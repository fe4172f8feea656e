package optimise

import (
	"fmt"
	"testing"

	"github.com/hkc/hkc/internal/testkit/irtest"
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/irdefs/rules"
	"github.com/hkc/hkc/passes/rewrite"
)

// BenchmarkFailedMatches measures the usual case, in which no rule applies.
func BenchmarkFailedMatches(b *testing.B) {
	text := "func @main() {\nb0:\n%args:array = builtin @args\n%v0:int = builtin @ArrayBox.length %args\n"
	for i := range 20 {
		text += fmt.Sprintf("%%a%d = imul %%v%[1]d, 3\n%%b%[1]d = iadd %%a%[1]d, 1\n%%c%[1]d = ilt %%b%[1]d, %%v0\n%%v%d = isub %%b%[1]d, %%v0\n", i, i+1)
	}
	f := irtest.Parse(b, mir.IR, text+"ret null\n}\n").Func(0)
	for b.Loop() {
		if changed, err := rewrite.MIR.Apply(SimplifyOps.Rules(), f, nil); changed || err != nil {
			b.Fatal(changed, err)
		}
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*f.Size()), "ns/instr")
}

// BenchmarkFirstUse measures what a small program pays for reading rules.
func BenchmarkFirstUse(b *testing.B) {
	for b.Loop() {
		set := rules.Trusted(rewrite.MIR.Dialect(), rules.Source{Text: simplifyRules})
		for _, code := range []op.Code{op.Builtin, op.Add, op.Lt, op.Eq, op.IAdd, op.ILt, op.IEq, op.Select} {
			set.Rewrites(int(code))
		}
	}
}
