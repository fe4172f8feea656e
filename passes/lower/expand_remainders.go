package lower

import (
	"github.com/hkc/hkc/irdefs/lir"
	"github.com/hkc/hkc/passes/rewrite"
	"github.com/hkc/hkc/registry"
)

// ExpandRemainders takes a remainder by a constant from the quotient. merge-checks then
// shares that with a division of the same word, and expand-division makes it cheap.
//
//	                             %3:word = div %x.1, 10
//	%2:word = mod %x.1, 10  =>   %4:word = mul %3, 10
//	                             %2:word = sub %x.1, %4
var ExpandRemainders = &registry.Pass{
	Name:   "expand-remainders",
	Doc:    "take a remainder by a constant from the quotient",
	From:   lir.IR,
	To:     lir.IR,
	Breaks: lir.IR.No(lir.Sub, lir.Mul, lir.Div),
	Run:    rewrite.LIR.Trusted("expand_remainders.rules", `(mod x d) => (sub x (mul (div x d) d)) if (const d) (gt d 1)`).On(lir.Mod),
}
