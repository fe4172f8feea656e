package link

import (
	"slices"
	"strings"

	"github.com/hkc/hkc/irdefs/ast"
)

// topLevel returns the box, enum or global that n names, or nil. A local hides
// them all. N may be `Alias.Name`.
func (l *linker) topLevel(n *ast.Node) *symbol {
	switch {
	case n.Form == ast.Name && !l.isLocal(n.Name):
		return l.lookup(key{name: n.Name}, n.Pos)
	case n.Form == ast.Field && l.mayBeAlias(n.Kids[0]):
		return l.within(n.Kids[0].Name, key{name: n.Name})
	}
	return nil
}

// mayBeAlias reports whether n is a name that no variable or own declaration hides.
func (l *linker) mayBeAlias(n *ast.Node) bool {
	return n.Form == ast.Name && !l.isLocal(n.Name) && l.file.own[key{name: n.Name}] == nil
}

// refer makes n a reference to s.
func (l *linker) refer(n *ast.Node, s *symbol) {
	switch s.node.Form {
	case ast.Global:
		*n = ast.Node{Form: ast.GlobalRef, Pos: n.Pos, Name: s.node.Name}
	case ast.Box:
		*n = ast.Node{Form: ast.BoxRef, Pos: n.Pos, Name: s.node.Name}
	default:
		l.errorf(n.Pos, "enum '%s' is not a value", n.Name).advise("a variant is written " + n.Name + "::Variant")
	}
}

func (l *linker) name(n *ast.Node) {
	if l.isLocal(n.Name) {
		return
	}
	if s := l.topLevel(n); s != nil {
		l.refer(n, s)
		return
	}
	report := l.undefined(n)
	if l.lookup(key{n.Name, true}, n.Pos) != nil || l.box.findMethods(n.Name) != nil {
		report.advise("to use a function as a value, wrap it: fn(x) { " + n.Name + "(x) }")
	}
}

func (l *linker) undefined(n *ast.Node) *pending {
	return l.hintVariable(l.errorf(n.Pos, "%s", undefinedVariable(n.Name)+l.blameImport(n.Name)), n.Name)
}

func undefinedVariable(name string) string { return "Undefined variable: " + name }

// blameImport adds the cause to a message about a path that begins with the alias
// of a missing import. A run shows no warnings, so nothing else would.
func (l *linker) blameImport(path string) string {
	alias, _, _ := strings.Cut(path, ".")
	if unit, isAlias := l.file.Aliases[alias]; isAlias && unit == nil {
		return " (the 'using' line for '" + alias + "' found no file)"
	}
	return ""
}

func (l *linker) hintVariable(report *pending, name string) *pending {
	if l.box.hasField(name) {
		return report.advise("a field is written 'me." + name + "'")
	}
	return report.suggest(name, func() []string { return slices.Concat(l.localNames(), l.names(ast.Global, ast.Box)) })
}

func (l *linker) field(n *ast.Node) {
	if s := l.topLevel(n); s != nil {
		l.refer(n, s)
	} else {
		l.walk(n.Kids[0])
	}
}

// target walks the left side of an assignment.
func (l *linker) target(n *ast.Node) {
	switch s := l.topLevel(n); {
	case s.is(ast.Global):
		l.refer(n, s)
	case s != nil:
		l.errorf(n.Pos, "'%s' is not a variable, and cannot be assigned to", n.Name)
	case n.Form != ast.Name:
		l.walkAll(n.Kids)
	case !l.isLocal(n.Name):
		l.undefined(n).advise("declare it first, with 'local " + n.Name + "'")
	}
}
