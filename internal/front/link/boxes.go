package link

import (
	"slices"
	"strings"

	"github.com/hkc/hkc/internal/front/syntax"
	"github.com/hkc/hkc/irdefs/ast"
)

// maxGenerations bounds a chain of parents. Each box holds all that it
// inherits, so the cost of a chain is quadratic in its length.
const maxGenerations = 1000

// A box is a box's declaration, indexed.
type box struct {
	*symbol
	parents     []*box
	generations int // of ancestors
	isParent    bool
	methods     map[string][]*ast.Node // only constructors share a name
	fields      map[string]*ast.Node   // the stored fields and the properties
	progress    progress               // of linkParents
}

type progress uint8

const (
	notBegun progress = iota
	begun
	finished
)

// mergeMembers leaves one member for each name, the later winning.
func (l *linker) mergeMembers(s *symbol) {
	n, b := s.node, &box{symbol: s, methods: map[string][]*ast.Node{}, fields: map[string]*ast.Node{}}
	s.box = b
	if n.Has(syntax.Bare) {
		n.Flags = ast.Static
	}
	n.Kids = slices.DeleteFunc(n.Kids, func(member *ast.Node) bool {
		var earlier *ast.Node
		switch member.Form {
		case ast.Method:
			if earlier = b.addMethod(member); earlier != nil {
				l.warnf(member.Pos, "method '%s' replaces an earlier one of that name", member.Name).
					advise("only 'birth' can be overloaded")
			}
		case ast.FieldDecl, ast.Property:
			earlier = b.addField(member)
		}
		if earlier != nil {
			*earlier = *member
		}
		return earlier != nil
	})
}

// addMethod records a method, or returns the one that it replaces.
func (b *box) addMethod(method *ast.Node) *ast.Node {
	for _, earlier := range b.methods[method.Name] {
		if !syntax.IsConstructor(method.Name) || earlier.Arity() == method.Arity() {
			return earlier
		}
	}
	b.methods[method.Name] = append(b.methods[method.Name], method)
	return nil
}

// addField is addMethod for a field or a property. A field that is listed
// again, as in `public { x }`, keeps its flags and its initialiser.
func (b *box) addField(field *ast.Node) *ast.Node {
	earlier := b.fields[field.Name]
	switch {
	case earlier == nil:
		b.fields[field.Name] = field
	case field.Form == ast.FieldDecl && earlier.Form == ast.FieldDecl:
		field.Flags |= earlier.Flags
		if len(field.Kids) == 0 {
			field.Kids = earlier.Kids
		}
	case field.Form == ast.FieldDecl && len(field.Kids) == 0:
		*field = *earlier
	}
	return earlier
}

// linkParents resolves the parents of b, and drops any that is unknown,
// repeated, or a descendant of b.
func (l *linker) linkParents(b *box) {
	if b.progress != notBegun {
		return
	}
	b.progress = begun
	b.node.Kids = slices.DeleteFunc(b.node.Kids, func(member *ast.Node) bool {
		if member.Form != ast.Parent {
			return false
		}
		l.file = b.file
		switch s := l.lookup(key{name: member.Name}, member.Pos); {
		case !s.is(ast.Box):
			l.warnf(member.Pos, "parent '%s' is no box of this program, and is ignored", member.Name).
				suggest(member.Name, func() []string { return l.names(ast.Box) })
		case s.box.progress == begun:
			l.warnf(member.Pos, "parent '%s' would make '%s' its own ancestor, and is ignored", member.Name, b.name)
		case !slices.Contains(b.parents, s.box):
			if l.linkParents(s.box); s.box.generations == maxGenerations {
				l.errorf(member.Pos, "delegation is more than %d levels deep", maxGenerations)
				break
			}
			b.generations = max(b.generations, s.box.generations+1)
			member.Name, b.parents, s.box.isParent = s.node.Name, append(b.parents, s.box), true
			return false
		}
		return true
	})
	b.progress = finished
}

// lineage returns b and its ancestors, in the order of method lookup.
func (b *box) lineage() []*box {
	if len(b.parents) == 0 {
		return []*box{b}
	}
	var order []*box
	seen := map[*box]bool{}
	var visit func(*box)
	visit = func(b *box) {
		if !seen[b] {
			seen[b], order = true, append(order, b)
			for _, parent := range b.parents {
				visit(parent)
			}
		}
	}
	visit(b)
	return order
}

// findMethods returns the methods of one name that b has or inherits.
func (b *box) findMethods(name string) (found []*ast.Node) {
	if b == nil {
		return nil
	}
	for _, ancestor := range b.lineage() {
		if found = append(found, ancestor.methods[name]...); len(found) > 0 && !syntax.IsConstructor(name) {
			break
		}
	}
	return found
}

// hasField reports whether b declares or inherits a field or a property.
func (b *box) hasField(name string) bool {
	return b != nil && slices.ContainsFunc(b.lineage(), func(b *box) bool { return b.fields[name] != nil })
}

func (b *box) methodNames() (names []string) {
	if b == nil {
		return nil
	}
	for _, ancestor := range b.lineage() {
		for name := range ancestor.methods {
			names = append(names, name)
		}
	}
	return names
}

// checkBirthOrder reports birth_once properties that read one another in a cycle.
func (l *linker) checkBirthOrder(b *box) {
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
			l.errorf(property.Pos, "birth_once properties depend on each other in a cycle: %s", strings.Join(cycle, " -> "))
		} else {
			state[property] = begun
			property.EachFieldRead(func(read *ast.Node) {
				if read.Kids[0].Form == ast.Me {
					visit(b.fields[read.Name])
				}
			})
			state[property] = finished
		}
		path = path[:len(path)-1]
	}
	for _, member := range b.node.Kids {
		visit(member)
	}
}
