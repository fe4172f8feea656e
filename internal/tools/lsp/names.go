package lsp

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hkc/hkc/internal/front/resolve"
	"github.com/hkc/hkc/internal/front/syntax"
	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/irdefs/source"
)

// A name is one mention of something that a file declares or uses.
type name struct {
	syntax.Range
	file *file
	text string
	sort sort
	node *ast.Node // nil in an annotation or an import

	declares, writes bool

	// Target is where it is declared. It is zero for a built-in, and for a member, which
	// is looked up when the program runs.
	target place
	symbol *resolve.Symbol // if the resolver has one
	module *resolve.Unit   // what an alias stands for

	// Of a member.
	isMember bool
	box      *resolve.Symbol // that it belongs to, if the code says so
	receiver *ast.Node       // otherwise what it is selected from; nil in an interface
	owner    *ast.Node       // the interface that declares it

	// Shorthand marks the `x` of a pattern `Point { x }`, which is a field and a variable.
	shorthand bool
}

// nameAt returns the name that a cursor is in or just after, or nil.
func (f *file) nameAt(pos source.Pos) *name {
	names := f.names()
	after, _ := slices.BinarySearchFunc(names, pos+1, func(n name, pos source.Pos) int { return int(n.Start - pos) })
	if after > 0 && names[after-1].Contains(pos) {
		return &names[after-1]
	}
	return nil
}

// mentions returns the names that are spelled so.
func (f *file) mentions(text string) (found []*name) {
	if !strings.Contains(f.Source.Text, text) {
		return nil
	}
	names := f.names()
	for i := range names {
		if names[i].text == text {
			found = append(found, &names[i])
		}
	}
	return found
}

func (n *name) place() place { return placeIn(n.file.Unit, n.Start) }

// A nameFinder lists the names in a file.
type nameFinder struct {
	*file
	found      []name
	box        *resolve.Symbol // around the code being visited
	aliases    map[string]place
	assigned   map[*ast.Node]bool
	parameters map[*ast.Node]bool
	typed      map[source.Pos]bool // the annotations that the resolver has bound
	shorthands map[source.Pos]bool
}

func (f *file) findNames() []name {
	v := &nameFinder{
		file: f, aliases: map[string]place{}, shorthands: map[source.Pos]bool{},
		assigned: map[*ast.Node]bool{}, parameters: map[*ast.Node]bool{}, typed: map[source.Pos]bool{},
	}
	v.imports()
	for _, n := range f.roots() {
		if v.box = nil; n.Form == ast.Box {
			v.box = f.Binding(n)
		}
		n.Walk(v.visit)
	}
	v.annotations()
	slices.SortStableFunc(v.found, func(a, b name) int { return cmp.Compare(a.Start, b.Start) })
	return v.found
}

// add records a name. The result is valid until the next is added.
func (v *nameFinder) add(pos source.Pos, text string, n *ast.Node, sort sort) *name {
	v.found = append(v.found, name{
		Range: nameRange(pos, text), file: v.file, text: text, sort: sort, node: n, writes: v.assigned[n],
	})
	return &v.found[len(v.found)-1]
}

// imports adds the aliases that `using` lines declare. One that only repeats the name
// of what its file declares is a mention of that.
func (v *nameFinder) imports() {
	for i, using := range v.Syntax.Usings {
		if using.Alias == "" {
			continue
		}
		pos := using.Range.End - source.Pos(len(using.Alias))
		if s := v.analysis.Lookup(v.Unit, using.Alias); s != nil && s.Name == using.Alias && s.Unit == v.Used[i] {
			v.aliases[using.Alias] = placeOf(s)
			v.bound(pos, using.Alias, nil, s)
			continue
		}
		if _, repeated := v.aliases[using.Alias]; !repeated {
			v.aliases[using.Alias] = placeIn(v.Unit, pos)
		}
		v.alias(pos, using.Alias, nil, nil).declares = true
	}
}

// alias adds a name that stands for a file, and for its box s if that is not nil.
func (v *nameFinder) alias(pos source.Pos, text string, n *ast.Node, s *resolve.Symbol) *name {
	found := v.add(pos, text, n, sortModule)
	found.target, found.symbol, found.module = v.aliases[text], s, v.Aliases[text]
	if s != nil {
		found.sort = sortOf(s)
	}
	return found
}

// bound adds a name that the resolver has bound.
func (v *nameFinder) bound(pos source.Pos, text string, n *ast.Node, s *resolve.Symbol) {
	if s.Decl != nil && s.Name != text {
		v.alias(pos, text, n, s)
		return
	}
	found := v.add(pos, text, n, sortOf(s))
	if found.symbol = s; s.Decl != nil {
		found.target, found.declares = placeOf(s), s.Unit == v.Unit && s.Decl == n || n != nil && n.Form == ast.Box
	}
	if v.parameters[s.Decl] {
		found.sort = sortParameter
	}
}

func sortOf(s *resolve.Symbol) sort {
	switch s.Kind {
	case resolve.Function:
		return sortFunction
	case resolve.Builtin:
		if !strings.HasPrefix(s.Name, "new ") {
			return sortFunction
		}
		return sortBox
	case resolve.Box, resolve.BuiltinType:
		return sortBox
	case resolve.Enum:
		return sortEnum
	case resolve.Variant:
		return sortVariant
	case resolve.Method:
		return sortMethod
	case resolve.Field:
		return sortField
	}
	return sortVariable
}

// meaning returns the binding of n, unless that only stands for an error.
func (f *file) meaning(n *ast.Node) *resolve.Symbol {
	s := f.Binding(n)
	if s.Is(resolve.Unbound) || s.Is(resolve.UnknownField) || s.Is(resolve.UnknownType) {
		return nil
	}
	return s
}

func (v *nameFinder) visit(n *ast.Node) bool {
	s := v.meaning(n)
	switch n.Form {
	case ast.Assign, ast.Update, ast.Set, ast.Nowait:
		v.assigned[n.Target()] = true
	case ast.Params:
		for _, parameter := range n.Kids {
			v.parameters[parameter] = true
		}
	case ast.Name:
		v.identifier(n, s)
	case ast.Method, ast.Property, ast.FieldDecl:
		if s != nil {
			v.member(n, sortOf(s), s.Owner).declares = true
		}
	case syntax.Interface:
		found := v.add(n.Pos, n.Name, n, sortInterface)
		found.target, found.declares = found.place(), true
		for _, method := range n.Kids {
			if method.Form == ast.Method {
				found := v.member(method, sortMethod, nil)
				found.owner, found.declares = n, true
			}
		}
	case ast.Field, ast.Invoke, ast.FromCall, syntax.Scoped:
		v.selection(n, s)
	default:
		if s != nil {
			v.typed[n.Pos] = true
			v.path(n.Pos, v.rangeOf(n).End, n.Name, n, s)
		}
	}
	if s.Is(resolve.Variant) {
		v.recordFields(n, s)
	}
	return true
}

func (v *nameFinder) identifier(n *ast.Node, s *resolve.Symbol) {
	switch _, isAlias := v.Aliases[n.Name]; {
	case n.Name == syntax.Unnamed:
	case s.Is(resolve.Method):
		v.member(n, sortMethod, v.box)
	case s != nil:
		v.bound(n.Pos, n.Name, n, s)
		v.found[len(v.found)-1].shorthand = v.shorthands[n.Pos]
	case isAlias:
		v.alias(n.Pos, n.Name, n, nil)
	}
}

func (v *nameFinder) member(n *ast.Node, sort sort, box *resolve.Symbol) *name {
	found := v.add(n.Pos, n.Name, n, sort)
	found.isMember, found.box = true, box
	return found
}

// selection adds the name after a dot or a `::`.
func (v *nameFinder) selection(n *ast.Node, s *resolve.Symbol) {
	if s != nil {
		v.bound(n.Pos, n.Name, n, s)
		return
	}
	if v.Binding(n).Is(resolve.Unbound) || v.Binding(n.Object()).Is(resolve.Enum) {
		return
	}
	sort, box := sortMethod, v.Binding(n.Object())
	if n.Form == ast.Field {
		sort = sortField
	}
	if n.Object().Form == ast.Me {
		box = v.box
	} else if !box.Is(resolve.Box) || n.Object().Form == ast.String {
		box = nil
	}
	v.member(n, sort, box).receiver = n.Object()
}

// path adds the parts of a name such as `Alias.Enum::Variant`, which is spelled between
// pos and end, perhaps in a string, and means s.
func (v *nameFinder) path(pos, end source.Pos, path string, n *ast.Node, s *resolve.Symbol) {
	parts := strings.FieldsFunc(path, func(r rune) bool { return r == '.' || r == ':' })
	for i, part := range parts {
		skip := strings.Index(v.slice(syntax.Range{Start: pos, End: end}), part)
		if skip < 0 { // it is written with escapes
			return
		}
		switch pos += source.Pos(skip); {
		case i == len(parts)-1:
			v.bound(pos, part, n, s)
		case i == len(parts)-2 && s.Kind == resolve.Variant:
			v.bound(pos, part, nil, s.Owner)
		default:
			v.alias(pos, part, nil, nil)
		}
		pos += source.Pos(len(part))
	}
}

// recordFields adds the fields that a variant's declaration, value or pattern names.
func (v *nameFinder) recordFields(n *ast.Node, variant *resolve.Symbol) {
	declared := map[string]*ast.Node{}
	for _, field := range variant.Decl.Kids {
		declared[field.Name] = field
	}
	for _, field := range n.Kids {
		if decl := declared[field.Name]; field.Form == ast.FieldDecl && decl != nil && syntax.IsIdentifier(field.Name) {
			found := v.add(field.Pos, field.Name, field, sortField)
			found.target, found.declares = placeIn(variant.Unit, decl.Pos), field == decl
			found.shorthand = len(field.Kids) > 0 && field.Value().Pos == field.Pos
			v.shorthands[field.Pos] = found.shorthand
		}
	}
}

// annotations adds the boxes, enums and interfaces that types name. No run depends on them.
func (v *nameFinder) annotations() {
	tokens := v.layout().Tokens
	interfaces := v.analysis.interfaces()
	for _, a := range v.layout().Annotations {
		for i := v.tokenIndex(a.Start); a.Kind != syntax.Rune && !v.typed[a.Start] && i < len(tokens) && tokens[i].End <= a.End; i++ {
			r := tokens[i].Range
			if tokens[i].Class != syntax.Identifier {
				continue
			}
			for ; i+2 < len(tokens) && v.slice(tokens[i+1].Range) == "."; i += 2 {
				r.End = tokens[i+2].End
			}
			path := v.slice(r)
			if s := v.analysis.Lookup(v.Unit, path); s.Is(resolve.Box) || s.Is(resolve.Enum) {
				v.path(r.Start, r.End, path, nil, s)
			} else if target, ok := interfaces[path]; ok {
				v.add(r.Start, path, nil, sortInterface).target = target
			}
		}
	}
}
