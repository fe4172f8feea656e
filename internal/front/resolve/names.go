package resolve

import (
	"slices"
	"strings"

	"github.com/hkc/hkc/irdefs/ast"
)

// topLevelOf returns the box, enum or global that n names, or nil. A local hides
// them all. N may be `Alias.Name`.
func (r *resolver) topLevelOf(n *ast.Node) *Symbol {
	switch {
	case n.Form == ast.Name && !r.isLocal(n.Name):
		return r.lookup(n.Name, n.Pos)
	case n.Form == ast.Field && r.mayBeAlias(n.Object()):
		return r.within(n.Object().Name, key{name: n.Name}, n.Pos)
	}
	return nil
}

// mayBeAlias reports whether n is a name that no variable or own declaration hides.
func (r *resolver) mayBeAlias(n *ast.Node) bool {
	return n.Form == ast.Name && !r.isLocal(n.Name) && r.unit.own[key{name: n.Name}] == nil
}

// refer binds n, which stands where a value should, to s.
func (r *resolver) refer(n *ast.Node, s *Symbol) {
	if r.bind(n, s).Is(Enum) {
		r.errorf(n.Pos, "enum '%s' is not a value", n.Name).advise("a variant is written " + n.Name + "::Variant")
	}
}

func (r *resolver) name(n *ast.Node) {
	if r.useVariable(n) {
		return
	}
	if s := r.lookup(n.Name, n.Pos); s != nil {
		r.refer(n, s)
		r.checkInitialised(n, s)
		return
	}
	report := r.undefined(n)
	if r.isDeclared(key{n.Name, true}) || r.box.Methods(n.Name) != nil {
		report.advise("to use a function as a value, wrap it: fn(x) { " + n.Name + "(x) }")
	}
}

// checkInitialised warns of top-level code that reads a global above its declaration.
func (r *resolver) checkInitialised(n *ast.Node, s *Symbol) {
	if r.inScript && len(r.closures) == 0 && s.Kind == Global && s.Unit == r.unit && n.Pos < s.Decl.Pos {
		r.warnf(n.Pos, "global '%s' is still null here: it gets its value on line %d", s.Name, r.lineOf(s))
	}
}

func (r *resolver) undefined(n *ast.Node) *report {
	return r.hintVariable(r.errorf(n.Pos, "%s", r.undefinedVariable(n.Name)), n.Name)
}

func (r *resolver) undefinedVariable(path string) string {
	return "Undefined variable: " + path + r.blameImport(path)
}

// blameImport adds the cause to a message about a path that begins with the alias
// of a missing import. A run shows no warnings, so nothing else would.
func (r *resolver) blameImport(path string) string {
	alias, _, _ := strings.Cut(path, ".")
	if unit, isAlias := r.unit.Aliases[alias]; isAlias && unit == nil {
		return " (the 'using' line for '" + alias + "' found no file)"
	}
	return ""
}

func (r *resolver) hintVariable(report *report, name string) *report {
	if r.box.hasField(name) {
		return report.advise("a field is written 'me." + name + "'")
	}
	return report.suggest(name, func() []string { return slices.Concat(r.scopes.Names(), r.names(Global, Box)) })
}

func (r *resolver) field(n *ast.Node) {
	if s := r.topLevelOf(n); s != nil {
		r.refer(n, s)
		return
	}
	r.walk(n.Object())
	r.noteRead(n)
}

// target walks the left side of an assignment, which may read it first.
func (r *resolver) target(n *ast.Node, reads bool) {
	switch s := r.topLevelOf(n); {
	case s != nil:
		if !r.bind(n, s).Is(Global) {
			r.errorf(n.Pos, "'%s' is not a variable, and cannot be assigned to", n.Name)
		}
	case n.Form == ast.Name:
		if !r.useVariable(n) {
			r.undefined(n).advise("declare it first, with 'local " + n.Name + "'")
		}
	case n.Form == ast.Field && reads: // it cannot be what first gives the field a value
		r.field(n)
	default:
		if r.walkAll(n.Kids); n.Form == ast.Field && !r.unreachable {
			if r.assigned[n.Name] = true; n.Object().Form == ast.Me {
				r.countImplied(n)
			}
		}
	}
}
