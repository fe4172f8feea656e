package desugar

import (
	"slices"
	"sync/atomic"

	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/registry"
)

// no returns the invariants that say that some forms do not occur.
func no(forms ...ast.Form) []*irdefs.Invariant { return ast.IR.No(forms...) }

// adds returns what a pass breaks by making nodes of some forms.
func adds(forms ...ast.Form) []*irdefs.Invariant {
	broken := no(forms...)
	if includesAny(forms, ast.If, ast.Loop, ast.Ternary, ast.Not, ast.And, ast.Or) {
		broken = append(broken, ast.BooleanConds)
	}
	if includesAny(forms, ast.Lambda) {
		broken = append(broken, ast.FixedCaptures)
	}
	if includesAny(forms, ast.Func) {
		broken = append(broken, ast.ExplicitReturns, ast.KeptAlive)
	}
	return broken
}

func includesAny(forms []ast.Form, wanted ...ast.Form) bool {
	return slices.ContainsFunc(wanted, func(form ast.Form) bool { return slices.Contains(forms, form) })
}

// lifted says that no code is left inside a box.
func lifted(andNo ...ast.Form) []*irdefs.Invariant {
	return slices.Concat(no(ast.Method, ast.Property, ast.StaticInit), []*irdefs.Invariant{ast.BareFields}, no(andNo...))
}

// rewriteEach makes the body of a pass that rewrites each node of one form,
// innermost first, and needs to know only the declaration around it.
func rewriteEach(form ast.Form, rewrite func(*ast.Decl, *ast.Node) *ast.Node) registry.Body {
	return registry.EachFunc(func(_ *registry.Context, d *ast.Decl) bool {
		return d.Root.Rewrite(form, func(n *ast.Node) *ast.Node { return rewrite(d, n) })
	}).On(form)
}

// eachDecl is for a pass that first studies the whole module. It visits the
// declarations, several at once, and reports whether any changed.
func eachDecl(c *registry.Context, m *ast.Module, rewrite func(*ast.Decl) bool) bool {
	var changed atomic.Bool
	c.EachFunc(m, func(_ *registry.Context, i int) {
		if rewrite(m.Decls[i]) && !changed.Load() {
			changed.Store(true)
		}
	})
	return changed.Load()
}
