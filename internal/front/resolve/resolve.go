// Package resolve binds each name in a program to its declaration, and reports
// every compile error that is not one of syntax. It fills a table and changes no
// tree, so the compiler and tools that edit source can share it. Whatever it
// accepts, the passes compile.
//
// It first declares the boxes, enums, functions and globals of every file, so
// that their order does not matter, and picks the entry. One walk of each body
// then binds the names in it. A call that is wrong only if it is reached is
// bound to the message that it will fail with. Last, it finds the fields that
// are read although no instance can have them.
package resolve

import (
	"github.com/hkc/hkc/internal/front/syntax"
	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/irdefs/builtin"
	"github.com/hkc/hkc/irdefs/source"
)

// A Unit is a parsed file, what it imports, and what its names mean.
type Unit struct {
	Name    string // for messages
	Path    string // absolute, with links followed
	Source  *source.File
	Syntax  *syntax.File
	Imports []*Unit // each once
	Used    []*Unit // for each `using` line; nil if it found no file
	Quiet   bool    // whether its code is spared the search for warnings

	// Aliases holds nil for an alias whose import was not found.
	Aliases map[string]*Unit

	// Symbols holds the file's top-level declarations, in order.
	Symbols []*Symbol

	bindings []*Symbol          // by [syntax.ID]
	faulty   map[*ast.Node]bool // unreachable statements that hold an error

	own  map[key]*Symbol
	near map[key]*Symbol // the answers of [resolver.near], nil ones too
}

// Binding returns what a node of the file declares or refers to, or nil.
//
//   - A declaration, a member, a variant or a binder has its own symbol.
//   - A Name has that of its variable, global, box, enum or callee.
//   - So has a Field or an Invoke that is only a qualified name, as in
//     `Alias.Box`, `Alias.f(x)` and `env.get(x)`.
//   - A Construct, a Parent, a variant that is built, a named pattern, the
//     string literal of a type test, and a Clause that names a box or an enum
//     have that of the type.
//   - A call that must fail has an [Unbound], and a Field that no instance can
//     have an [UnknownField].
func (u *Unit) Binding(n *ast.Node) *Symbol { return u.bindings[syntax.ID(n)] }

// IsFaulty reports whether a statement that follows a `return` holds what would
// be an error anywhere else. Its bindings are then incomplete.
func (u *Unit) IsFaulty(statement *ast.Node) bool { return u.faulty[statement] }

// A Program is the files of a program with their names bound.
type Program struct {
	Files *source.Set
	Units []*Unit // each after those that it imports; the entry file is last

	// Entry is the function or method `main` that runs, or nil if the top-level
	// statements of the entry file do. It is an Unbound if it could be several.
	Entry *Symbol

	index topLevel
}

// Lookup returns the box, enum or global that a name, which may be `Alias.Name`, means at
// the top level of a unit, or nil. It is for names that no run depends on, and so are not
// bound, such as those in annotations.
func (p *Program) Lookup(u *Unit, name string) *Symbol {
	r := resolver{Program: p, topLevel: p.index, unit: u}
	return r.lookupQualified(name, source.NoPos)
}

type resolver struct {
	*Program
	reporter
	topLevel
	locals
	fields

	unit *Unit   // of the code being walked
	box  *Symbol // likewise; nil outside a box
	exits
	inScript bool // whether it is among the top-level statements

	builtins map[string]*Symbol // the built-in functions used so far
	externs  []*builtin.Builtin
}

// Resolve fills in the bindings of units, which are in the order of
// [Program.Units]. It binds all that it can, whatever errors there are, also in
// a tree with syntax errors. Warnings are looked for only on request. Externs
// are more built-in functions.
func Resolve(files *source.Set, units []*Unit, warnings bool, externs ...*builtin.Builtin) (*Program, source.Diagnostics) {
	r := newResolver(files, externs)
	r.Units, r.warnings = units, warnings
	r.declareUnits(units)
	r.chooseEntry()
	r.walkUnits(units, warnings)
	r.index = r.topLevel
	return r.Program, r.diagnostics(files)
}

func newResolver(files *source.Set, externs []*builtin.Builtin) *resolver {
	return &resolver{
		Program: &Program{Files: files}, topLevel: newTopLevel(), builtins: map[string]*Symbol{}, externs: externs,
		fields: fields{declared: map[string]bool{}, assigned: map[string]bool{}},
	}
}

// walkUnits binds the names in the code of units whose declarations are known.
func (r *resolver) walkUnits(units []*Unit, warnings bool) {
	for _, r.unit = range units {
		r.warnings = warnings && !r.unit.Quiet
		for _, n := range r.unit.Syntax.Decls {
			r.declaration(n)
		}
		r.box, r.inScript = nil, true
		r.body(exits{}, r.unit.Syntax.Script)
		r.inScript = false
	}
	r.checkFields()
}

// bind records what a node of the current file means, and returns that.
func (r *resolver) bind(n *ast.Node, s *Symbol) *Symbol {
	r.unit.bindings[syntax.ID(n)] = s
	return s
}
