package desugar

import (
	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/registry"
)

// LowerOptional turns `?.` into a test for null that skips the rest of the chain.
//
//	(?. (call f) (. next (subject)))
//
// becomes
//
//	(seq
//	  (local subject.1 (call f))
//	  (? (== subject.1 null) null (. next subject.1)))
var LowerOptional = &registry.Pass{
	Name:        "lower-optional",
	Doc:         "turn `a?.b` into a test for null",
	From:        ast.IR,
	To:          ast.IR,
	Establishes: no(ast.Optional, ast.Subject),
	Breaks:      adds(ast.Seq, ast.Local, ast.Var, ast.Ternary, ast.Binary, ast.Null),
	Run: registry.EachFunc(func(_ *registry.Context, d *ast.Decl) bool {
		if !d.Root.Contains(ast.Optional) {
			return false
		}
		lowerOptionals(d, d.Root, nil)
		return true
	}).On(ast.Optional),
}

// lowerOptionals works from the top, so that each Subject is visited once.
func lowerOptionals(d *ast.Decl, n *ast.Node, subject func() *ast.Node) {
	switch n.Form {
	case ast.Subject:
		*n = *subject().At(n.Pos)
	case ast.Optional:
		lowerOptionals(d, n.Left(), subject)
		s := replacing(d, n)
		subject = s.temp("subject", n.Left())
		lowerOptionals(d, n.Right(), subject)
		*n = *s.yield(ast.New(ast.Ternary, n.Pos, isNull(n.Pos, subject()), null(n.Pos), n.Right()))
	default:
		for _, kid := range n.Kids {
			lowerOptionals(d, kid, subject)
		}
	}
}
