package conditions

import (
	"slices"

	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/registry"
)

// FlipLiteralLeft puts the literal of a comparison on the right. Two variables,
// or two literals, stay as written. An ordering can fail, so it is marked, and
// its error still names the operands in source order.
//
//	(< 0 i)
//	(== 5 i)
//
// becomes
//
//	(> :flipped i 0)
//	(== i 5)
var FlipLiteralLeft = &registry.Pass{
	Name: "flip-literal-left",
	Doc:  "turn `0 < i` into `i > 0`",
	From: ast.IR,
	To:   ast.IR,
	Run: registry.EachFunc(func(_ *registry.Context, d *ast.Decl) bool {
		return d.Root.Rewrite(ast.Binary, flip)
	}),
}

func flip(n *ast.Node) *ast.Node {
	if !isConstant(n.Left()) || isConstant(n.Right()) || !n.IsComparison() {
		return nil
	}
	slices.Reverse(n.Kids)
	if mirrored := mirror(n.Name); mirrored != n.Name {
		n.Name = mirrored
		n.Flags ^= ast.Flipped
	}
	return n
}

// mirror returns the comparison that means the same with its operands swapped.
func mirror(operator string) string {
	switch operator {
	case "<":
		return ">"
	case "<=":
		return ">="
	case ">":
		return "<"
	case ">=":
		return "<="
	}
	return operator
}
