package desugar

import (
	_ "embed"
	"sync"

	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/irdefs/builtin"
	"github.com/hkc/hkc/irdefs/source"
	"github.com/hkc/hkc/registry"
)

// ExpandArrayMethods gives each call of `map`, `filter`, `sort(f)` and their kin its own
// copy of the loop, from array_methods.ast. Type inference then sees each call's items and
// function apart from the others', and the function can be inlined. The copy has the position
// of the call, so errors and traces name that line.
//
// Any other receiver that may have the method keeps the call, behind a cast. An array thus
// never seems to reach the built-in, which inference cannot see into.
//
//	(invoke any items test)
//
// becomes
//
//	(seq
//	  (local <receiver> items)
//	  (local <f> test)
//	  (? (is ArrayBox <receiver>)
//	     (seq
//	       (local <array> (as ArrayBox <receiver>))
//	       (if (not (is <function> <f>)) (block (builtin fail-on-type "Type error: ..." <f>)))
//	       (seq (local <holds> false) (for-each <item> <array> ...) <holds>))
//	     (is <instance> <receiver>) (invoke any (as <instance> <receiver>) <f>)
//	     (builtin fail-on-type "Unknown method 'any' on " <receiver>)))
var ExpandArrayMethods = &registry.Pass{
	Name: "expand-array-methods",
	Doc:  "copy the loop of `map`, `filter`, `sort(f)` and their kin to each call",
	From: ast.IR,
	To:   ast.IR,
	Breaks: adds(ast.Seq, ast.Block, ast.Local, ast.Name, ast.Assign, ast.Ternary, ast.If, ast.Not, ast.And, ast.Or, ast.Is, ast.As,
		ast.Builtin, ast.Apply, ast.Fail, ast.ForEach, ast.For, ast.Loop, ast.Break, ast.ArrayLit, ast.Index, ast.Binary,
		ast.String, ast.Int, ast.Float, ast.Bool, ast.Null),
	Run: registry.Module(expandArrayMethods).On(ast.Invoke),
}

//go:embed array_methods.ast
var arrayMethodsText string

var arrayMethods = sync.OnceValue(func() *ast.Module {
	var files source.Set
	program, err := ast.IR.Parse(&files, files.Add("array_methods.ast", arrayMethodsText))
	if err != nil {
		panic(err)
	}
	return program.(*ast.Module)
})

func expandArrayMethods(c *registry.Context, m *ast.Module) bool {
	declared := sync.OnceValue(func() map[string]bool { return methodNames(m) })
	return eachDecl(c, m, func(d *ast.Decl) bool { return expandCalls(d.Root, declared) })
}

// methodNames returns the names that are methods of some box.
func methodNames(m *ast.Module) map[string]bool {
	names := map[string]bool{}
	for _, d := range m.Decls {
		if d.Root.Form == ast.Box || d.Root.Form == ast.Class {
			for _, member := range d.Root.Kids {
				if member.Form == ast.Method || member.Form == ast.Bind {
					names[member.Name] = true
				}
			}
		}
	}
	return names
}

// expandCalls leaves the right side of a pipe alone, since that must stay a call.
func expandCalls(n *ast.Node, declared func() map[string]bool) (changed bool) {
	for i, kid := range n.Kids {
		if len(kid.Kids) == 0 {
			continue
		}
		changed = expandCalls(kid, declared) || changed
		if b := arrayMethodOf(kid); b != nil && (n.Form != ast.Pipe || i == 0) {
			n.Kids[i], changed = expandCall(kid, b, declared()[kid.Name]), true
		}
	}
	return changed
}

// arrayMethodOf returns the built-in with a function for its first argument that n may call, or nil.
func arrayMethodOf(n *ast.Node) *builtin.Builtin {
	if n.Form != ast.Invoke || len(n.Args()) == 0 || n.Receiver().Form == ast.Me || n.Args()[0].IsLiteral() {
		return nil
	}
	b := builtin.LookupMethod(rt.KindArray, n.Name).For(len(n.Kids))
	if b == nil || !b.Takes(len(n.Kids)) || b.Params[1].Use != builtin.Called {
		return nil
	}
	return b
}

func expandCall(call *ast.Node, b *builtin.Builtin, someBoxHasIt bool) *ast.Node {
	pos, code := call.Pos, arrayMethods().Lookup(b.FullName())
	receiver, params := named(pos, "<receiver>"), code.Params()
	is := func(typeName string, v *ast.Node) *ast.Node { return ast.Named(ast.Is, pos, typeName, v) }
	cast := func(typeName string) *ast.Node { return ast.Named(ast.As, pos, typeName, receiver()) }
	param := func(i int) *ast.Node { return copyTemplate(params[i], pos) }

	expansion := ast.New(ast.Seq, pos, local(receiver(), call.Receiver()))
	for i, arg := range call.Args() {
		expansion.Kids = append(expansion.Kids, local(param(1+i), arg))
	}
	loop := ast.New(ast.Seq, pos, local(param(0), cast(b.Owner)))
	if call.Args()[0].Form != ast.Lambda {
		loop.Kids = append(loop.Kids,
			when(pos, ast.New(ast.Not, pos, is(rt.AnyFunction, param(1))), failOnType(pos, b.TypeMessage(1), param(1))))
	}
	loop.Kids = append(loop.Kids, copyTemplate(code.Body(), pos))

	arms := ast.New(ast.Ternary, pos, is(b.Owner, receiver()), loop)
	keepCall := func(typeName string) {
		kept := ast.Named(ast.Invoke, pos, call.Name, cast(typeName))
		for i := range call.Args() {
			kept.Kids = append(kept.Kids, param(1+i))
		}
		arms.Kids = append(arms.Kids, is(typeName, receiver()), kept)
	}
	if someBoxHasIt {
		keepCall(rt.AnyInstance)
	}
	for _, other := range builtin.MethodsNamed(call.Name) {
		if other.Owner != b.Owner {
			keepCall(other.Owner)
		}
	}
	arms.Kids = append(arms.Kids, failOnType(pos, rt.UnknownMethod(call.Name, ""), receiver()))
	expansion.Kids = append(expansion.Kids, arms)
	return expansion
}

// copyTemplate copies code from array_methods.ast to a position, with names that no program
// can spell, and with the calls of helpers replaced by their bodies.
func copyTemplate(n *ast.Node, pos source.Pos) *ast.Node {
	switch n.Form {
	case ast.Name:
		return ast.Named(ast.Name, pos, "<"+n.Name+">")
	case ast.Call:
		helper, body := arrayMethods().Lookup(n.Name), ast.New(ast.Seq, pos)
		for i, param := range helper.Params() {
			body.Kids = append(body.Kids, local(copyTemplate(param, pos), copyTemplate(n.Kids[i], pos)))
		}
		body.Kids = append(body.Kids, copyTemplate(helper.Body(), pos))
		return body
	}
	result := &ast.Node{Form: n.Form, Pos: pos, Name: n.Name, Int: n.Int}
	for _, kid := range n.Kids {
		result.Kids = append(result.Kids, copyTemplate(kid, pos))
	}
	return result
}
