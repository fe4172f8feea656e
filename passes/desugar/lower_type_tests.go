package desugar

import (
	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/registry"
)

// LowerTypeTests gives the four spellings of a type test and a cast one form each.
//
//	(invoke is x (type-ref Token))
//	(|> x (apply (builtin-ref asType) (type-ref Token)))
//
// becomes
//
//	(is Token x)
//	(as Token x)
var LowerTypeTests = &registry.Pass{
	Name:        "lower-type-tests",
	Doc:         "turn calls of `is`, `as`, `isType` and `asType` into tests of a known type",
	From:        ast.IR,
	To:          ast.IR,
	Establishes: no(ast.TypeRef),
	Breaks:      adds(ast.Is, ast.As),
	Run: registry.EachFunc(func(_ *registry.Context, d *ast.Decl) (changed bool) {
		d.Root.Walk(func(n *ast.Node) bool {
			changed = lowerTypeTest(n) || changed
			return true
		})
		return changed
	}).On(ast.TypeRef),
}

// lowerTypeTest must see a Pipe before the call in it.
func lowerTypeTest(n *ast.Node) (changed bool) {
	call := n
	if n.Form == ast.Pipe {
		call = n.Right()
	}
	isTest, isCast := call.TypeTest()
	if !isTest {
		return false
	}
	form, operand := ast.Is, call.Args()[0]
	if isCast {
		form = ast.As
	}
	switch n.Form {
	case ast.Pipe:
		operand = n.Left()
	case ast.Invoke:
		operand = n.Receiver()
	}
	*n = *ast.Named(form, call.Pos, call.Last().Name, operand)
	return true
}
