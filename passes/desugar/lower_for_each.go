package desugar

import (
	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/irdefs/builtin"
	"github.com/hkc/hkc/registry"
)

// LowerForEach turns `for x in e` into a loop by index over an array: e itself, the
// keys of a map, or the characters of a String. Each arm casts e, so that type inference
// sees at once which of them can run.
//
//	(for-each x e body)
//
// becomes
//
//	(block
//	  (local <over> e)
//	  (local <items>
//	    (? (is ArrayBox <over>) (as ArrayBox <over>)
//	       (is MapBox <over>) (builtin MapBox.keys (as MapBox <over>))
//	       (is String <over>) (builtin String.split (as String <over>) "")
//	       (builtin fail-on-type "..." <over>)))
//	  (local <next> 0)
//	  (loop (< <next> (builtin ArrayBox.length <items>))
//	    (block
//	      (local x (builtin ArrayBox.get <items> <next>))
//	      (= <next> (+ <next> 1))
//	      body)))
var LowerForEach = &registry.Pass{
	Name:        "lower-for-each",
	Doc:         "turn `for` over an array, a map or a String into `loop`",
	From:        ast.IR,
	To:          ast.IR,
	Establishes: no(ast.ForEach),
	Breaks: adds(ast.Block, ast.Local, ast.Name, ast.Ternary, ast.Is, ast.As, ast.Builtin, ast.String, ast.Int,
		ast.Loop, ast.Binary, ast.Assign),
	Run: rewriteEach(ast.ForEach, lowerForEach),
}

func lowerForEach(_ *ast.Decl, n *ast.Node) *ast.Node {
	pos, at := n.Pos, n.Collection().Pos
	over, items, next := named(at, "<over>"), named(pos, "<items>"), named(pos, "<next>")
	is := func(kind builtin.Kind) *ast.Node { return ast.Named(ast.Is, at, kind.String(), over()) }
	as := func(kind builtin.Kind) *ast.Node { return ast.Named(ast.As, at, kind.String(), over()) }
	return block(pos,
		local(over(), n.Collection()),
		local(items(), ast.New(ast.Ternary, at,
			is(rt.KindArray), as(rt.KindArray),
			is(rt.KindMap), builtinCall(at, builtin.MapKeys.Name(), as(rt.KindMap)),
			is(rt.KindString), builtinCall(at, builtin.StringSplit.Name(), as(rt.KindString), ast.Named(ast.String, at, "")),
			failOnType(at, rt.NotIterable, over()))),
		local(next(), integer(pos, 0)),
		ast.New(ast.Loop, pos,
			ast.Named(ast.Binary, pos, "<", next(), builtinCall(pos, builtin.ArrayLength.Name(), items())),
			block(pos,
				local(n.Binder(), builtinCall(pos, builtin.ArrayGet.Name(), items(), next())),
				assign(pos, next(), ast.Named(ast.Binary, pos, "+", next(), integer(pos, 1))),
				n.Body())))
}
