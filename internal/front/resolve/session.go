package resolve

import (
	"slices"

	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/irdefs/builtin"
	"github.com/hkc/hkc/irdefs/source"
)

// A Session resolves the inputs of a REPL, one at a time. Each is a file that also sees what
// the inputs before it have declared, and may declare the same names again.
type Session struct{ r *resolver }

// NewSession returns a session that has declared nothing.
func NewSession(files *source.Set, externs []*builtin.Builtin) *Session {
	r := newResolver(files, externs)
	r.earlier = map[key]*Symbol{}
	return &Session{r}
}

// Add resolves an input, which is the last of the units, and the files that it is the first
// to import. After an error the session is as it was before.
func (s *Session) Add(units []*Unit) source.Diagnostics {
	r, input := s.r, units[len(units)-1]
	r.Units, r.input, r.reporter, r.reads = append(r.Units, units...), input, reporter{}, nil
	r.declareUnits(units)
	r.declareVariables()
	r.walkUnits(units, false)
	diagnostics := r.diagnostics(r.Files)
	if diagnostics.Err() != nil {
		r.forget(units)
		r.Units = r.Units[:len(r.Units)-len(units)]
		return diagnostics
	}
	for k, declared := range input.own {
		r.byKey[k] = slices.DeleteFunc(r.byKey[k], func(other *Symbol) bool { return other == declared })
		r.forgetVariants(r.earlier[k])
		r.earlier[k] = declared
	}
	return diagnostics
}

// declareVariables makes a global of each variable that the input declares at its top level,
// or assigns there before any declaration. That is the one change to a tree that this package makes.
func (r *resolver) declareVariables() {
	r.unit = r.input
	for _, n := range r.input.Syntax.Script.Kids {
		if n.Form != ast.Local && n.Form != ast.Assign || n.Kids[0].Form != ast.Name {
			continue
		}
		name, value := n.Kids[0], n.Value()
		if n.Form == ast.Assign && r.lookup(name.Name, name.Pos) != nil {
			continue
		}
		n.Form, n.Pos, n.Name, n.Kids = ast.Global, name.Pos, name.Name, []*ast.Node{value}
		delete(r.input.near, key{name: n.Name})
		r.declare(n)
	}
}

func (r *resolver) forget(units []*Unit) {
	for _, u := range units {
		for k, declared := range u.own {
			if r.byKey[k] = slices.DeleteFunc(r.byKey[k], func(other *Symbol) bool { return other == declared }); len(r.byKey[k]) == 0 {
				delete(r.byKey, k)
			}
			r.forgetVariants(declared)
		}
		for alias := range u.Aliases {
			if r.aliased[alias] = slices.DeleteFunc(r.aliased[alias], func(target *Unit) bool { return slices.Contains(units, target) }); len(r.aliased[alias]) == 0 {
				delete(r.aliased, alias)
			}
		}
	}
}

func (r *resolver) forgetVariants(enum *Symbol) {
	if !enum.Is(Enum) {
		return
	}
	for name := range enum.variants {
		if r.enumsOf[name] = slices.DeleteFunc(r.enumsOf[name], func(other *Symbol) bool { return other == enum }); len(r.enumsOf[name]) == 0 {
			delete(r.enumsOf, name)
		}
	}
}
