package link

import (
	"slices"
	"strings"

	"github.com/hkc/hkc/internal/front/syntax"
	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/irdefs/source"
)

// A key is a top-level name. Functions have a namespace of their own; boxes,
// enums and globals share the other.
type key struct {
	name     string
	function bool
}

// A symbol is a top-level declaration.
type symbol struct {
	name string    // as written
	node *ast.Node // whose Name is unique in the module
	file *file

	box      *box                 // if it is a box
	variants map[string]*ast.Node // if it is an enum; by the name as written
}

// is reports whether s exists and has the given form.
func (s *symbol) is(form ast.Form) bool { return s != nil && s.node.Form == form }

// A file is a Unit and its names.
type file struct {
	*Unit
	own   map[key]*symbol
	boxes []*symbol
	found map[key]*symbol // the answers of lookup, nil ones too
}

type symbols struct {
	files    []*file
	fileOf   map[*Unit]*file
	declared []*symbol
	byKey    map[key][]*symbol    // in load order
	enumsOf  map[string][]*symbol // by the name of a variant
	aliased  map[string]*file     // the last file to have each alias
}

func (l *linker) declareAll(units []*Unit) {
	l.symbols = symbols{
		fileOf: map[*Unit]*file{}, byKey: map[key][]*symbol{}, enumsOf: map[string][]*symbol{}, aliased: map[string]*file{},
	}
	for _, unit := range units {
		f := &file{Unit: unit, own: map[key]*symbol{}, found: map[key]*symbol{}}
		l.files, l.fileOf[unit] = append(l.files, f), f
		for _, n := range unit.Syntax.Decls {
			l.declare(f, n)
		}
		for alias, target := range unit.Aliases {
			if target != nil {
				l.aliased[alias] = f
			}
		}
	}
	for _, s := range l.declared {
		if (s.is(ast.Box) || s.is(ast.Enum)) && rt.IsBuiltinType(s.name) {
			s.node.Name += "#1" // the plain name means the built-in type
		}
		l.module.Add(s.node)
		switch s.node.Form {
		case ast.Box:
			l.mergeMembers(s)
		case ast.Enum:
			l.declareVariants(s)
		}
	}
	l.module.Reindex() // the variants have new names
	for _, s := range l.declared {
		if s.box != nil {
			l.linkParents(s.box)
		}
	}
}

func (l *linker) declare(f *file, n *ast.Node) {
	k := key{n.Name, n.Form == ast.Function}
	switch earlier := f.own[k]; {
	case earlier == nil:
		s := &symbol{name: n.Name, node: n, file: f}
		f.own[k], l.byKey[k], l.declared = s, append(l.byKey[k], s), append(l.declared, s)
		if n.Form == ast.Box {
			f.boxes = append(f.boxes, s)
		}
	case n.Form == ast.Function:
		l.warnf(n.Pos, "function '%s' replaces an earlier one of that name", n.Name)
		earlier.node = n
	case n.Form == ast.Box && earlier.is(ast.Box):
		merged := earlier.node
		merged.Kids = append(merged.Kids, n.Kids...)
		merged.Flags = (merged.Flags|n.Flags)&ast.Static | merged.Flags&n.Flags&syntax.Bare
	default:
		l.errorf(n.Pos, "'%s' is already declared in this file", n.Name)
	}
}

// lookup finds what a top-level name means in the current file, or nil.
func (l *linker) lookup(k key, pos source.Pos) *symbol {
	s, known := l.file.found[k]
	if !known {
		s = l.search(k, pos)
		l.file.found[k] = s
	}
	return s
}

// search tries the file's own declarations, its aliases, the files that it
// imports, every other file, and the aliases of those.
func (l *linker) search(k key, pos source.Pos) *symbol {
	if s := l.file.own[k]; s != nil {
		return s
	}
	if s := l.aliasTarget(l.file, k); s != nil {
		return s
	}
	for _, unit := range slices.Backward(l.file.Imports) {
		if s := l.fileOf[unit].own[k]; s != nil {
			return s
		}
	}
	if all := l.byKey[k]; len(all) > 0 {
		last := all[len(all)-1]
		if len(all) > 1 && l.warnings {
			l.warnf(pos, "%d files declare '%s', and this file imports none of them; the one in %s is used",
				len(all), k.name, l.module.Files.Position(last.node.Pos).File.Name)
		}
		return last
	}
	if f := l.aliased[k.name]; f != nil {
		return l.aliasTarget(f, k)
	}
	return nil
}

// aliasTarget returns the box that an alias of f stands for: the one of that
// name in the imported file, else its only static box, else its only box.
func (l *linker) aliasTarget(f *file, k key) *symbol {
	imported := l.fileOf[f.Aliases[k.name]]
	if imported == nil || k.function {
		return nil
	}
	if s := imported.own[k]; s != nil {
		return s
	}
	boxes := slices.DeleteFunc(slices.Clone(imported.boxes), func(s *symbol) bool { return !s.node.Has(ast.Static) })
	if len(boxes) != 1 {
		boxes = imported.boxes
	}
	if len(boxes) == 1 {
		return boxes[0]
	}
	return nil
}

// within finds what `Alias.name` means, or nil.
func (l *linker) within(alias string, k key) *symbol {
	unit := l.file.Aliases[alias]
	if other := l.aliased[alias]; unit == nil && other != nil && l.byKey[key{name: alias}] == nil {
		unit = other.Aliases[alias]
	}
	if unit == nil {
		return nil
	}
	return l.fileOf[unit].own[k]
}

// lookupType finds a name that may be written `Alias.Name`.
func (l *linker) lookupType(name string, pos source.Pos) *symbol {
	if alias, rest, dotted := strings.Cut(name, "."); dotted {
		return l.within(alias, key{name: rest})
	}
	return l.lookup(key{name: name}, pos)
}

// names lists the top-level names of some forms.
func (l *linker) names(forms ...ast.Form) (names []string) {
	for _, s := range l.declared {
		if slices.Contains(forms, s.node.Form) {
			names = append(names, s.name)
		}
	}
	return names
}
