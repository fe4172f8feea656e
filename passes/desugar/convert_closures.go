package desugar

import (
	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/registry"
)

// ConvertClosures turns each lambda into a func, and a closure that holds the
// values of the variables that it uses from outside.
//
//	(fn (params x.2) (+ x.2 n.1))
//
// becomes
//
//	(closure f$<fn> n.1)
//
//	(func f$<fn> (params closure.1 x.2)
//	  (seq
//	    (local n.3 (captured 0 closure.1))
//	    (+ x.2 n.3)))
var ConvertClosures = &registry.Pass{
	Name:        "convert-closures",
	Doc:         "turn lambdas into funcs and closures",
	From:        ast.IR,
	To:          ast.IR,
	Requires:    append(no(ast.Name, ast.Me, ast.FromCall), ast.FixedCaptures),
	Establishes: no(ast.Lambda),
	Breaks:      adds(ast.Func, ast.Closure, ast.Captured, ast.Local, ast.Var, ast.Seq),
	Run:         registry.Module(convertClosures).On(ast.Lambda),
}

func convertClosures(_ *registry.Context, m *ast.Module) (changed bool) {
	for _, d := range m.Decls {
		if d.Root.Rewrite(ast.Lambda, func(n *ast.Node) *ast.Node { return convertClosure(d, n) }) {
			d.LastVar, changed = 0, true
			d.Adopt(d.Root) // closes the gaps that the lambdas leave in its numbers
		}
	}
	return changed
}

func convertClosure(host *ast.Decl, lambda *ast.Node) *ast.Node {
	pos, free := lambda.Pos, freeVars(lambda)
	self := host.NewVar(pos, "closure")
	loads := make([]*ast.Node, len(free))
	for i, v := range free {
		loads[i] = local(v.At(pos), ast.Numbered(ast.Captured, pos, i, self.At(pos)))
	}

	name := host.Root.Name + "$<fn>"
	if lambda.Has(ast.Hidden) {
		name = host.Root.Name + "$<protected>"
	}
	params := ast.New(ast.Params, pos, append([]*ast.Node{self}, lambda.Params()...)...)
	f := ast.Named(ast.Func, pos, name, params, lambda.Body()).With(lambda.Flags)
	prepend(f, loads)
	declare(host, f)
	return ast.Named(ast.Closure, pos, f.Name, free...)
}

// freeVars returns a new mention of each variable that lambda uses and doesn't declare.
func freeVars(lambda *ast.Node) (free []*ast.Node) {
	seen := map[int64]bool{}
	var visit func(*ast.Node)
	visit = func(n *ast.Node) {
		for i, kid := range n.Kids {
			if kid.Form == ast.Var && !seen[kid.Int] {
				seen[kid.Int] = true
				if !n.Binds(i) {
					free = append(free, kid.At(lambda.Pos))
				}
			}
			visit(kid)
		}
	}
	visit(lambda)
	return free
}
