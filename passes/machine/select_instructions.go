package machine

import (
	_ "embed"

	"github.com/hkc/hkc/irdefs/lir"
	"github.com/hkc/hkc/passes/rewrite"
	"github.com/hkc/hkc/registry"
)

// SelectInstructions covers several operations with one instruction of the processor, and
// slow ones with faster. The rules say which, and for which processor.
//
//	%2:word = mul %x.1, 8
//	%4:word = add %y.3, %2   =>   %4:word = addshl %y.3, %x.1, 3
var SelectInstructions = &registry.Pass{
	Name:     "select-instructions",
	Doc:      "cover several operations with one instruction of the processor",
	From:     lir.Machine,
	To:       lir.Machine,
	Requires: unallocated,
	Breaks:   lir.Machine.No(lir.Shl, lir.AddShl, lir.MulAdd, lir.MulSub, lir.NoBits, lir.SomeBits),
	Run:      rewrite.Machine.Trusted("select_instructions.rules", selectionRules),
}

//go:embed select_instructions.rules
var selectionRules string
