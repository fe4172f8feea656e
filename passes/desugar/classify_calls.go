package desugar

import (
	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/irdefs/builtin"
	"github.com/hkc/hkc/registry"
)

// ClassifyCalls gives each call the form for what it calls. A call of nothing,
// or of a built-in with the wrong number of arguments, fails when it is reached.
//
//	(apply (function-ref f) x)
//	(apply (method-ref m) x)
//	(apply (static-ref m (box-ref B)) x)
//	(apply (builtin-ref env.get) x)
//	(apply (unbound "Unknown Box type: C") x)
//
// becomes
//
//	(call f x)
//	(invoke m (me) x)
//	(box-call m (box-ref B) x)
//	(builtin env.get x)
//	(fail "Unknown Box type: C" x)
var ClassifyCalls = &registry.Pass{
	Name:        "classify-calls",
	Doc:         "give each call the form for what its name is bound to",
	From:        ast.IR,
	To:          ast.IR,
	Requires:    no(ast.TypeRef),
	Establishes: no(namedCallees...),
	Breaks:      append(adds(ast.Call, ast.Invoke, ast.Me, ast.BoxCall, ast.Builtin, ast.Fail), ast.KeptAlive),
	Run: registry.EachFunc(func(_ *registry.Context, d *ast.Decl) bool {
		return classifyCalls(d.Root, 0)
	}).On(namedCallees...),
}

var namedCallees = []ast.Form{ast.FunctionRef, ast.MethodRef, ast.StaticRef, ast.BuiltinRef, ast.Unbound}

// classifyCalls rewrites in place. Piped counts the arguments that a pipe adds to n.
func classifyCalls(n *ast.Node, piped int) (changed bool) {
	if n.Form == ast.Apply && n.Callee().IsNamedCallee() {
		classifyCall(n, piped)
		changed = true
	}
	for i, kid := range n.Kids {
		if len(kid.Kids) == 0 {
			continue
		}
		if piped = 0; n.Form == ast.Pipe {
			piped = i
		}
		changed = classifyCalls(kid, piped) || changed
	}
	return changed
}

func classifyCall(n *ast.Node, piped int) {
	callee, args := n.Callee(), n.Args()
	switch n.Name = callee.Name; callee.Form {
	case ast.FunctionRef:
		n.Form, n.Kids = ast.Call, args
	case ast.MethodRef:
		n.Form, *callee = ast.Invoke, ast.Node{Form: ast.Me, Pos: callee.Pos}
	case ast.StaticRef:
		n.Form, *callee = ast.BoxCall, *callee.Receiver()
	case ast.BuiltinRef:
		n.Form, n.Kids = ast.Builtin, args
		if b, count := builtin.Lookup(n.Name), len(args)+piped; !b.Takes(count) {
			n.Form, n.Name = ast.Fail, b.CountMessage(count)
		}
	case ast.Unbound:
		n.Form, n.Kids = ast.Fail, args
	}
}
