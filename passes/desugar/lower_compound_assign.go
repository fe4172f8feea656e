package desugar

import (
	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/registry"
)

// LowerCompoundAssign spells out `+=` and its kin. The parts of the target are
// evaluated once.
//
//	(update + (. n (call f)) 1)
//
// becomes
//
//	(block
//	  (local object.1 (call f))
//	  (= (. n object.1) (+ (. n object.1) 1)))
var LowerCompoundAssign = &registry.Pass{
	Name:        "lower-compound-assign",
	Doc:         "turn `t += e` into `t = t + e`",
	From:        ast.IR,
	To:          ast.IR,
	Establishes: no(ast.Update),
	Breaks:      adds(ast.Block, ast.Local, ast.Var, ast.Assign, ast.Binary),
	Run:         rewriteEach(ast.Update, lowerCompoundAssign),
}

func lowerCompoundAssign(d *ast.Decl, n *ast.Node) *ast.Node {
	s, target := replacing(d, n), n.Target()
	old := target.At(target.Pos)
	for i, part := range target.Kids {
		saved := s.temp([...]string{"object", "key"}[i], part)
		target.Kids[i], old.Kids = saved(), append(old.Kids, saved())
	}
	store := assign(n.Pos, target, ast.Named(ast.Binary, n.Pos, n.Name, old, n.Value()))
	if len(target.Kids) == 0 {
		return store
	}
	return s.finish(store)
}
