package optimise

import (
	_ "embed"

	"github.com/hkc/hkc/passes/rewrite"

	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/registry"
)

// MergeCompares turns a flat chain of tests of one Integer against constants
// that lie close together into one test of a bit mask.
//
//	%2 = ieq %c.1, 32
//	%3 = ieq %c.1, 9
//	%4 = or %2, %3      =>   %4 = iin %c.1, 4294967808
var MergeCompares = &registry.Pass{
	Name: "merge-compares",
	Doc:  "test an Integer against several nearby constants with one bit mask",
	From: mir.IR,
	To:   mir.IR,
	Run:  rewrite.MIR.Trusted("merge_compares.rules", mergeComparesRules).On(op.Or, op.ISub),
}

//go:embed merge_compares.rules
var mergeComparesRules string
