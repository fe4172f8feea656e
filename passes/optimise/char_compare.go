package optimise

import (
	_ "embed"

	"github.com/hkc/hkc/passes/rewrite"

	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/registry"
)

// CharCompare compares bytes where the source compares strings of at most one
// byte, such as `s.substring(i, i + 1) == "x"`.
//
//	%3 = iadd %i.2, 1
//	%4 = builtin @String.substring %s.1, %i.2, %3        %6 = builtin @String.charCodeAt %s.1, %i.2
//	%5 = eq %4, "x"                                 =>   %5 = ieq %6, 120
var CharCompare = &registry.Pass{
	Name: "char-compare",
	Doc:  "compare one-byte substrings as bytes",
	From: mir.IR,
	To:   mir.IR,
	Run:  rewrite.MIR.Trusted("char_compare.rules", charCompareRules).On(op.Eq, op.Ne, op.Lt, op.Le, op.Gt, op.Ge),
}

//go:embed char_compare.rules
var charCompareRules string
