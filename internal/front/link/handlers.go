package link

import (
	"slices"

	"github.com/hkc/hkc/internal/front/resolve"
	"github.com/hkc/hkc/irdefs/ast"
)

// try leaves out the clauses after one that fits every error. If that is the
// first, and does not pass the error on, the result is a plain Catch.
func (l *linker) try(n *ast.Node) *ast.Node {
	try, rethrows := ast.New(ast.Try, n.Pos, l.copy(n.Guarded())), l.rethrowCount
	for _, clause := range n.Clauses() {
		typeName := ""
		if s := l.unit.Binding(clause); s != nil {
			typeName = l.nameOf(s)
		}
		l.caught = append(l.caught, l.unit.Binding(clause.Binder()))
		try.Kids = append(try.Kids, l.build(clause, ast.Clause, typeName, clause.Kids))
		if l.caught = l.caught[:len(l.caught)-1]; typeName == "" {
			break
		}
	}
	if first := try.Clauses()[0]; first.Name == "" && rethrows == l.rethrowCount {
		return ast.New(ast.Catch, n.Pos, try.Guarded(), first.Binder(), first.Handler())
	}
	return try
}

// lambda copies a lambda, which is outside the clauses around it.
func (l *linker) lambda(n *ast.Node) *ast.Node {
	outer := l.caught
	l.caught = nil
	lambda := l.build(n, ast.Lambda, "", n.Kids)
	l.caught = outer
	return lambda
}

// rethrows reports whether an Apply is `panic(e)`, of what a clause around it caught.
func (l *linker) rethrows(n *ast.Node) bool {
	callee := l.unit.Binding(n.Callee())
	return len(l.caught) > 0 && n.Callee().Form == ast.Name && callee.Is(resolve.Builtin) && callee.Name == "panic" &&
		len(n.Args()) == 1 && n.Last().Form == ast.Name && slices.Contains(l.caught, l.unit.Binding(n.Last()))
}
