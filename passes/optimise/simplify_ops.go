package optimise

import (
	_ "embed"

	"github.com/hkc/hkc/passes/rewrite"

	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/registry"
)

// SimplifyOps applies the identities that hold for proven types, and reads a
// payload or a capture straight from the instruction that stored it. No rule
// applies to an untyped operator: `x + 0` is not x when x is a String.
//
//	%2 = iadd %1, 0            %2 = copy %1
//	%4 = ilt %2, %3       =>   %4 = ilt %2, %3
//	%5 = not %4                %5 = ige %2, %3
var SimplifyOps = &registry.Pass{
	Name: "simplify-ops",
	Doc:  "apply algebraic identities to typed operations",
	From: mir.IR,
	To:   mir.IR,
	Run:  rewrite.MIR.Trusted("simplify_ops.rules", simplifyRules).On(operators(op.Payload, op.Captured)...),
}

//go:embed simplify_ops.rules
var simplifyRules string
