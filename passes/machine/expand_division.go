package machine

import (
	_ "embed"

	"github.com/hkc/hkc/irdefs/lir"
	"github.com/hkc/hkc/passes/rewrite"
	"github.com/hkc/hkc/registry"
)

// ExpandDivision divides by a constant with a multiplication and shifts, which take a
// quarter of the time.
//
//	                            %3:word = mulhigh %x.1, 0x5555555555555556
//	%2:word = div %x.1, 3  =>   %4:word = sar %x.1, 63
//	                            %2:word = sub %3, %4
var ExpandDivision = &registry.Pass{
	Name:     "expand-division",
	Doc:      "divide by a constant with a multiplication and shifts",
	From:     lir.Machine,
	To:       lir.Machine,
	Requires: unallocated,
	Breaks:   lir.Machine.No(lir.Add, lir.Sub, lir.MulHigh, lir.Sar, lir.Shr),
	Run:      rewrite.Machine.Trusted("expand_division.rules", divisionRules).On(lir.Div),
}

//go:embed expand_division.rules
var divisionRules string
