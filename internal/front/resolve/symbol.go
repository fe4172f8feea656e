package resolve

import (
	"maps"
	"slices"

	"github.com/hkc/hkc/irdefs/ast"
)

// A Kind is what sort of thing a [Symbol] is.
type Kind uint8

// The kinds of symbol.
const (
	Variable Kind = iota + 1 // a local, a parameter, or what a pattern or a `catch` binds
	Global
	Function
	Box
	Enum
	Variant
	Method
	Field // or a property

	Builtin     // a function of the library; Name is its full name
	BuiltinType // such as Integer or MapBox
	UnknownType // a name in a type test that no value passes

	Unbound      // the callee of a call that fails if it is reached; Name is the message
	UnknownField // a field that fails when it is read from an instance; Name is the message
)

// A Symbol is what a name means.
type Symbol struct {
	Kind Kind
	Name string // as written

	// Decl is the node that declares it, in Unit; of a box that is declared in
	// parts, the first. For an Unbound call it is the node to blame, and for what the
	// program does not declare it is nil.
	Decl *ast.Node
	Unit *Unit

	// Owner is the box of a member, or the enum of a variant.
	Owner *Symbol

	*Members // of a box or an enum

	variable
}

// Members is what a box or an enum holds.
type Members struct {
	Static  bool
	Parents []*Symbol

	// List holds the members or the variants, over all parts of the declaration.
	// The declarations of one field are combined into one. A Parent that is
	// ignored has no binding.
	List []*ast.Node

	methods  map[string][]*Symbol // only constructors share a name
	fields   map[string]int       // the place in List of each field and property
	variants map[string]*Symbol

	lineage     []*Symbol       // the box and its ancestors, in the order of lookup
	generations int             // of ancestors
	hasHeader   bool            // whether some part is more than a `static function B.m`
	heirs       int             // how many boxes inherit from it
	implied     map[string]bool // the fields that it assigns through `me` without declaring them, if it has heirs
	progress    progress        // of resolveParents
}

// Is reports whether s exists and is of a kind.
func (s *Symbol) Is(kind Kind) bool { return s != nil && s.Kind == kind }

func (s *Symbol) isType() bool { return s.Is(Box) || s.Is(Enum) }

// Lineage returns a box and its ancestors, in the order of lookup. It is empty for
// anything else.
func (s *Symbol) Lineage() []*Symbol {
	if !s.Is(Box) {
		return nil
	}
	return s.lineage
}

// Methods returns the methods of one name that a box has or inherits, nearest
// first. Only constructors can be several.
func (s *Symbol) Methods(name string) (found []*Symbol) {
	if !s.Is(Box) {
		return nil
	}
	for _, ancestor := range s.lineage {
		if own := ancestor.methods[name]; own != nil && !ast.IsConstructor(name) {
			return own
		}
		found = append(found, ancestor.methods[name]...)
	}
	return found
}

// MethodNames lists the methods that a box has or inherits, in no order.
func (s *Symbol) MethodNames() (names []string) {
	if !s.Is(Box) {
		return nil
	}
	for _, ancestor := range s.lineage {
		names = slices.AppendSeq(names, maps.Keys(ancestor.methods))
	}
	return names
}

// hasField reports whether s is a box that declares or inherits a field or a property.
func (s *Symbol) hasField(name string) bool {
	return s.Is(Box) && slices.ContainsFunc(s.lineage, func(b *Symbol) bool { return b.field(name) != nil })
}

// field returns the box's own field or property of a name, or nil.
func (m *Members) field(name string) *ast.Node {
	if i, ok := m.fields[name]; ok {
		return m.List[i]
	}
	return nil
}
