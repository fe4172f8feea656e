package lower

import (
	_ "embed"

	"github.com/hkc/hkc/irdefs/lir"
	"github.com/hkc/hkc/passes/rewrite"
	"github.com/hkc/hkc/registry"
)

// SimplifyWords computes what is constant, and undoes the conversions between classes
// that are left where one fast path feeds another.
//
//	%2:word = widen %1
//	%3:bool = ne %2, 0     =>   branch %1, b1, b2
//	branch %3, b1, b2
var SimplifyWords = &registry.Pass{
	Name:   "simplify-words",
	Doc:    "fold constants, and apply identities of words, Bools and floats",
	From:   lir.IR,
	To:     lir.IR,
	Breaks: anyForm(),
	Run:    rewrite.LIR.Trusted("simplify_words.rules", simplifyRules),
}

//go:embed simplify_words.rules
var simplifyRules string
