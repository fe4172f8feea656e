package eval

import (
	"slices"

	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/ast"
)

// scopes holds the variables of all the calls in progress on one stack. A
// well-formed function uses only what it has declared or captured, so the
// latest variable of a name is the one meant.
type scopes struct {
	vars   []variable // innermost last
	latest map[identifier]int
}

// An identifier is the name of a Name, or the number of a Var.
type identifier struct {
	name   string
	number int64
}

func identify(n *ast.Node) identifier {
	switch n.Form {
	case ast.Var:
		return identifier{number: n.Int}
	case ast.Me:
		return identifier{number: -1}
	}
	return identifier{name: n.Name}
}

// A variable lives in a cell, which closures share.
type variable struct {
	binder *ast.Node
	cell   rt.Value
	hides  int // what find gave before it was declared
}

func (s *scopes) declare(binder *ast.Node, v rt.Value) { s.share(binder, rt.NewCell(v)) }

// share declares a variable that has a cell already.
func (s *scopes) share(binder *ast.Node, cell rt.Value) {
	s.vars = append(s.vars, variable{binder, cell, s.find(binder)})
	s.latest[identify(binder)] = len(s.vars)
}

// endScope forgets all but the first count variables.
func (s *scopes) endScope(count int) {
	for _, v := range slices.Backward(s.vars[count:]) {
		s.latest[identify(v.binder)] = v.hides + 1
	}
	s.vars = slices.Delete(s.vars, count, len(s.vars))
}

// find returns the index of the variable that a Name or a Var refers to, or -1.
func (s *scopes) find(n *ast.Node) int { return s.latest[identify(n)] - 1 }

// location returns where a Name, a Var or a GlobalRef keeps its value.
func (m *machine) location(n *ast.Node) *rt.Value {
	if n.Form == ast.GlobalRef {
		return m.globals[n.Name]
	}
	return m.vars[m.find(n)].cell.Cell()
}
