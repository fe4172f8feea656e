package optimise

import (
	_ "embed"

	"github.com/hkc/hkc/passes/rewrite"

	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/registry"
)

// SpecializeOps replaces an operation on values of any type by the one for the
// types that are proven, which needs no test at run time.
//
//	%3 = add %i.1:int, 1                %3 = iadd %i.1, 1
//	%4 = add "n=", %3              =>   %4 = concat "n=", %3
//	%5 = getfield @y %p.2:@Point        %5 = getslot @y #1 %p.2
var SpecializeOps = &registry.Pass{
	Name: "specialize-ops",
	Doc:  "use typed operations and slots where types are proven",
	From: mir.IR,
	To:   mir.IR,
	Run:  rewrite.MIR.Trusted("specialize_ops.rules", specializeRules).On(operators(op.GetField, op.SetField, op.Index, op.SetIndex)...),
}

//go:embed specialize_ops.rules
var specializeRules string
