package resolve

import (
	"slices"

	"github.com/hkc/hkc/internal/front/syntax"
	"github.com/hkc/hkc/irdefs/ast"
)

// A key is a top-level name. Functions have a namespace of their own; boxes,
// enums and globals share the other.
type key struct {
	name     string
	function bool
}

// topLevel indexes the declarations of every file.
type topLevel struct {
	byKey      map[key][]*Symbol    // in load order
	aliased    map[string][]*Unit   // the different files that each alias stands for, in any file
	enumsOf    map[string][]*Symbol // by the name of a variant
	anyMethods map[string][]*Symbol // of all boxes, one for each arity
	hasBoxes   bool
	inherited  int // see maxInherited

	// In a [Session]: the input at hand, and the latest declaration of each name in those before.
	input   *Unit
	earlier map[key]*Symbol
}

func newTopLevel() topLevel {
	return topLevel{
		byKey: map[key][]*Symbol{}, aliased: map[string][]*Unit{}, enumsOf: map[string][]*Symbol{}, anyMethods: map[string][]*Symbol{},
	}
}

func (r *resolver) declareUnits(units []*Unit) {
	for _, u := range units {
		r.unit = u
		u.Symbols, u.bindings, u.faulty = nil, make([]*Symbol, u.Syntax.NumIDs), nil
		u.own, u.near = map[key]*Symbol{}, map[key]*Symbol{}
		for _, n := range u.Syntax.Decls {
			if n.Form != syntax.Interface { // nothing checks conformance
				r.declare(n)
			}
		}
		for alias, target := range u.Aliases {
			if target != nil && !slices.Contains(r.aliased[alias], target) {
				r.aliased[alias] = append(r.aliased[alias], target)
			}
		}
	}
	r.resolveHierarchy(units)
}

func (r *resolver) declare(n *ast.Node) {
	k := key{n.Name, n.Form == ast.Function}
	s := r.unit.own[k]
	switch {
	case s == nil:
		s = r.newTopLevel(n)
		r.unit.own[k], r.unit.Symbols, r.byKey[k] = s, append(r.unit.Symbols, s), append(r.byKey[k], s)
	case n.Form == ast.Function:
		r.errorf(n.Pos, "function '%s' is already declared in this file, on line %d", n.Name, r.lineOf(s)).
			advise("there is no overloading; rename or remove one")
		s = r.newTopLevel(n)
	case n.Form != ast.Box || !s.Is(Box): // the parts of a box merge
		r.errorf(n.Pos, "'%s' is already declared in this file", n.Name)
		s = r.newTopLevel(n)
	}
	switch r.bind(n, s); n.Form {
	case ast.Box:
		r.declareMembers(s, n)
	case ast.Enum:
		r.declareVariants(s)
	}
}

func (r *resolver) newTopLevel(n *ast.Node) *Symbol {
	s := &Symbol{Kind: Global, Name: n.Name, Decl: n, Unit: r.unit}
	switch n.Form {
	case ast.Function:
		s.Kind = Function
	case ast.Enum:
		s.Kind, s.Members = Enum, &Members{List: n.Kids, variants: map[string]*Symbol{}}
	case ast.Box:
		s.Kind, r.hasBoxes = Box, true
		s.Members = &Members{methods: map[string][]*Symbol{}, fields: map[string]int{}, lineage: []*Symbol{s}}
	}
	return s
}

func (r *resolver) lineOf(s *Symbol) int { return r.Files.Position(s.Decl.Pos).Line }

// names lists the top-level names of some kinds.
func (r *resolver) names(kinds ...Kind) (names []string) {
	for _, u := range r.Units {
		for _, s := range u.Symbols {
			if slices.Contains(kinds, s.Kind) {
				names = append(names, s.Name)
			}
		}
	}
	return names
}
