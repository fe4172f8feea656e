package desugar

import (
	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/registry"
)

// GuardUnknownFields makes it an error to read, from an instance, a field that no
// box declares and nothing assigns. On a map the same read looks up a key, so the
// object is tested. Where its type is proven, the optimiser removes the test.
//
//	(. conut (no-instance "Unknown field 'conut'" x))
//
// becomes
//
//	(. conut
//	  (seq
//	    (local object x)
//	    (if (is <instance> object) (block (fail "Unknown field 'conut'")))
//	    object))
var GuardUnknownFields = &registry.Pass{
	Name:        "guard-unknown-fields",
	Doc:         "fail on reading from an instance a field that none can have",
	From:        ast.IR,
	To:          ast.IR,
	Establishes: no(ast.NoInstance),
	Breaks:      adds(ast.Seq, ast.Local, ast.Name, ast.If, ast.Is, ast.Block, ast.Fail),
	Run:         rewriteEach(ast.NoInstance, guardUnknownField),
}

func guardUnknownField(_ *ast.Decl, n *ast.Node) *ast.Node {
	// The variable needs no fresh name, since only this code is in its scope.
	pos := n.Pos
	object := func() *ast.Node { return ast.Named(ast.Name, pos, "object") }
	return ast.New(ast.Seq, pos,
		local(object(), n.Object()),
		when(pos, ast.Named(ast.Is, pos, rt.AnyInstance, object()), ast.Named(ast.Fail, pos, n.Name)),
		object())
}
