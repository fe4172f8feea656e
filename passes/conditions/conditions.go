// Package conditions holds the passes that make conditions explicit and take
// the syntax tree from [ast.Core] to [ast.Lowered].
//
// The language is dynamic, so asking for the truth of a value can fail, and so
// can `<`. A failure is behaviour: these passes never add, drop or move one.
package conditions

import (
	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/registry"
)

// Passes returns the passes of this package.
func Passes() []*registry.Pass {
	return []*registry.Pass{NormalizeIfCond, FlipLiteralLeft, LowerNot, LowerOrChain, LowerOrChainBranching, LowerAndChain}
}

// test makes a condition of an expression that is a Bool by its form.
func test(n *ast.Node) *ast.Node {
	if isSimple(n) {
		return ast.Named(ast.Test, n.Pos, ast.Simple, n)
	}
	return ast.Named(ast.Test, n.Pos, ast.Complex, n)
}

func isSimple(n *ast.Node) bool {
	if n.Form == ast.Truthy || n.IsComparison() {
		return isAtom(n.Operand()) && isAtom(n.Last())
	}
	return n.Form == ast.Bool
}

// isAtom reports whether n is a variable or a literal.
func isAtom(n *ast.Node) bool {
	return n.Form == ast.Var || n.Form == ast.Name || n.Form == ast.Me || isConstant(n)
}

// isConstant reports whether n is a literal, which for a number may have a sign.
func isConstant(n *ast.Node) bool {
	if n.Form == ast.Unary && n.Name == "neg" {
		return n.Operand().Form == ast.Int || n.Operand().Form == ast.Float
	}
	return n.IsLiteral()
}

// not negates an expression that is a Bool by its form.
func not(n *ast.Node) *ast.Node {
	if n.Form == ast.Not {
		return n.Operand()
	}
	return ast.New(ast.Not, n.Pos, n)
}
