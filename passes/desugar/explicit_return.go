package desugar

import (
	"slices"

	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/registry"
)

// ExplicitReturn ends every func with a return of the value of its body.
//
//	(func f (params) (seq a b))
//	(func g (params) (block a))
//
// becomes
//
//	(func f (params) (block a (return b)))
//	(func g (params) (block a (return null)))
var ExplicitReturn = &registry.Pass{
	Name:        "explicit-return",
	Doc:         "end every func with a return",
	From:        ast.IR,
	To:          ast.IR,
	Establishes: []*irdefs.Invariant{ast.ExplicitReturns},
	Breaks:      adds(ast.Block, ast.Return, ast.Null),
	Run:         registry.EachFunc(explicitReturn),
}

func explicitReturn(_ *registry.Context, d *ast.Decl) bool {
	f := d.Root
	if f.Form != ast.Func || f.Body().EndsInReturn() {
		return false
	}
	var statements []*ast.Node
	body, value := f.Body(), f.Body()
	switch body.Form {
	case ast.Block:
		statements, value = slices.Clip(body.Kids), null(body.Pos)
	case ast.Seq:
		statements, value = body.Kids[:len(body.Kids)-1], body.Last()
	}
	f.SetLast(block(body.Pos, append(statements, ast.New(ast.Return, value.Pos, value))...))
	return true
}
