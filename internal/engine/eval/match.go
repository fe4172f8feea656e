package eval

import (
	"slices"

	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/ast"
)

func (f *frame) match(n *ast.Node) rt.Value {
	subject, outer := f.eval(n.Matched()), len(f.vars)
	for _, arm := range n.Arms() {
		if f.leaving == nil && f.fits(arm.Pattern(), subject) && f.holds(arm.Guard()) {
			v := f.eval(arm.Value())
			f.endScope(outer)
			return v
		}
		f.endScope(outer)
	}
	if f.leaving != nil {
		return rt.Null()
	}
	f.pos = n.Pos
	panic(rt.NewError(rt.NoMatchArm()))
}

// fits reports whether a pattern matches, and if so declares its variables.
func (f *frame) fits(pattern *ast.Node, subject rt.Value) bool {
	switch pattern.Form {
	case ast.Wildcard:
		return true
	case ast.Literals:
		return slices.ContainsFunc(pattern.Kids, func(n *ast.Node) bool { return rt.Equal(subject, literal(n)) })
	}
	if !f.Is(subject, pattern.Name) {
		return false
	}
	for i, binder := range pattern.Kids {
		if pattern.Form == ast.Case {
			f.declare(binder, *subject.Slot(i))
		} else {
			f.declare(binder, subject)
		}
	}
	return true
}
