package resolve

import (
	"slices"
	"strings"

	"github.com/hkc/hkc/internal/front/syntax"
	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/irdefs/source"
)

// The limits on inheritance. A box lists each of its ancestors, and has a place
// for each field and property of theirs, so this cost is not linear in the text.
const (
	maxGenerations = 1000
	maxInherited   = 2_000_000 // ancestors, fields and properties, over all boxes
)

type progress uint8

const (
	notBegun progress = iota
	begun
	finished
)

// declareMembers adds the members of one part of a box's declaration.
func (r *resolver) declareMembers(b *Symbol, part *ast.Node) {
	// A box that only `static function B.m` declares is static.
	if !part.Has(syntax.Bare) {
		b.Static, b.hasHeader = b.Static && b.hasHeader || part.Has(ast.Static), true
	} else if part == b.Decl {
		b.Static = true
	}
	for _, n := range part.Kids {
		switch n.Form {
		case ast.Method:
			r.declareMethod(r.bind(n, &Symbol{Kind: Method, Name: n.Name, Decl: n, Unit: r.unit, Owner: b}))
		case ast.FieldDecl, ast.Property:
			r.bind(n, &Symbol{Kind: Field, Name: n.Name, Decl: n, Unit: r.unit, Owner: b})
			r.declareField(b, n)
		case ast.Parent, ast.StaticInit:
			b.List = append(b.List, n)
		}
	}
}

func (r *resolver) declareMethod(m *Symbol) {
	b, sameArity := m.Owner, func(other *Symbol) bool { return other.Decl.Arity() == m.Decl.Arity() }
	for _, earlier := range b.methods[m.Name] {
		if !ast.IsConstructor(m.Name) || sameArity(earlier) {
			r.errorf(m.Decl.Pos, "method '%s' is already declared in box '%s', on line %d", m.Name, b.Name, r.lineOf(earlier)).
				advise("only a constructor can be overloaded, by its number of parameters")
			return
		}
	}
	b.methods[m.Name], b.List = append(b.methods[m.Name], m), append(b.List, m.Decl)
	if !slices.ContainsFunc(r.anyMethods[m.Name], sameArity) {
		r.anyMethods[m.Name] = append(r.anyMethods[m.Name], m)
	}
}

// declareField adds a field or a property, in place of any earlier one of that
// name. A field that is only listed again, as in `public { x }`, keeps what it had.
func (r *resolver) declareField(b *Symbol, n *ast.Node) {
	if r.declared[n.Name] = true; len(n.Kids) > 0 {
		r.assigned[n.Name] = true
	}
	switch earlier := b.field(n.Name); {
	case earlier == nil:
		b.fields[n.Name], b.List = len(b.List), append(b.List, n)
	case n.Form == ast.FieldDecl && earlier.Form == ast.FieldDecl:
		combined := *n
		if combined.Flags |= earlier.Flags; len(n.Kids) == 0 {
			combined.Kids = earlier.Kids
		}
		b.List[b.fields[n.Name]] = &combined
	case len(n.Kids) > 0:
		b.List[b.fields[n.Name]] = n
	}
}

// resolveHierarchy finds the ancestors of every box of some units.
func (r *resolver) resolveHierarchy(units []*Unit) {
	for _, u := range units {
		for _, b := range u.Symbols {
			if b.Kind != Box {
				continue
			}
			r.checkBirthOrder(b)
			if r.resolveParents(b); b.Parents == nil || r.inherited > maxInherited {
				continue
			}
			b.lineage, _ = ast.Lineage(b, func(b *Symbol) []*Symbol { return b.Parents })
			for _, ancestor := range b.lineage[1:] {
				ancestor.heirs++
				r.countInherited(1+len(ancestor.fields), b.Decl.Pos)
			}
		}
	}
}

func (r *resolver) countInherited(more int, pos source.Pos) {
	if r.inherited <= maxInherited && r.inherited+more > maxInherited {
		r.errorf(pos, "the boxes of this program inherit more than the limit of %d ancestors, fields and properties in all", maxInherited)
	}
	r.inherited += more
}

// countImplied counts a field that the current box assigns through `me`.
func (r *resolver) countImplied(n *ast.Node) {
	if b := r.box; b != nil && b.heirs > 0 && b.field(n.Name) == nil && !b.implied[n.Name] {
		if b.implied == nil {
			b.implied = map[string]bool{}
		}
		b.implied[n.Name] = true
		r.countInherited(b.heirs, n.Pos)
	}
}

// resolveParents binds the parents of b. It ignores any that is unknown,
// repeated, or a descendant of b.
func (r *resolver) resolveParents(b *Symbol) {
	if b.progress != notBegun {
		return
	}
	b.progress = begun
	for _, n := range b.List {
		if n.Form != ast.Parent {
			continue
		}
		r.unit = b.Unit
		switch parent := r.lookup(n.Name, n.Pos); {
		case !parent.Is(Box):
			r.warnf(n.Pos, "parent '%s' is no box of this program, and is ignored", n.Name).
				suggest(n.Name, func() []string { return r.names(Box) })
		case parent.progress == begun:
			r.warnf(n.Pos, "parent '%s' would make '%s' its own ancestor, and is ignored", n.Name, b.Name)
		case !slices.Contains(b.Parents, parent):
			r.bind(n, parent)
			if r.resolveParents(parent); parent.generations == maxGenerations {
				r.errorf(n.Pos, "delegation is more than %d levels deep", maxGenerations)
				break
			}
			b.generations = max(b.generations, parent.generations+1)
			b.Parents = append(b.Parents, parent)
		}
	}
	b.progress = finished
}

// checkBirthOrder reports birth_once properties that read one another in a cycle.
func (r *resolver) checkBirthOrder(b *Symbol) {
	state := map[*ast.Node]progress{}
	var path []string
	var visit func(property *ast.Node)
	visit = func(property *ast.Node) {
		if property == nil || !property.Has(ast.BirthOnce) || state[property] == finished {
			return
		}
		path = append(path, property.Name)
		if state[property] == begun {
			cycle := path[slices.Index(path, property.Name):]
			r.errorf(property.Pos, "birth_once properties depend on each other in a cycle: %s", strings.Join(cycle, " -> "))
		} else {
			state[property] = begun
			property.EachFieldRead(func(read *ast.Node) {
				if read.Object().Form == ast.Me {
					visit(b.field(read.Name))
				}
			})
			state[property] = finished
		}
		path = path[:len(path)-1]
	}
	for _, member := range b.List {
		visit(member)
	}
}
