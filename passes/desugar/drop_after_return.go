package desugar

import (
	"slices"

	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/registry"
)

// DropAfterReturn removes the statements that follow a return in its block. A Seq
// loses its value with them, and so becomes a Block.
//
//	(seq (return 1) (unreachable a b))
//
// becomes
//
//	(block (return 1))
var DropAfterReturn = &registry.Pass{
	Name:        "drop-after-return",
	Doc:         "remove the statements that follow a `return`",
	From:        ast.IR,
	To:          ast.IR,
	Establishes: no(ast.Unreachable),
	Breaks:      adds(ast.Block),
	Run: registry.EachFunc(func(_ *registry.Context, d *ast.Decl) (changed bool) {
		d.Root.Walk(func(n *ast.Node) bool {
			if len(n.Kids) > 0 && n.Last().Form == ast.Unreachable {
				n.Form, n.Kids, changed = ast.Block, slices.Clip(n.Kids[:len(n.Kids)-1]), true
			}
			return true
		})
		return changed
	}).On(ast.Unreachable),
}
