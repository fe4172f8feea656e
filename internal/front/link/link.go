// Package link joins the files of a resolved program into one module in the
// language [ast.Bound]. It gives each declaration a unique name, and copies the
// code with each name replaced by a reference to what the resolver bound it to.
// It decides nothing about how code runs, which is the work of the passes, and
// it leaves the syntax trees as they were.
package link

import (
	"strings"

	"github.com/hkc/hkc/internal/front/resolve"
	"github.com/hkc/hkc/internal/front/syntax"
	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/irdefs/source"
)

const scriptName = "<script>"

type linker struct {
	module *ast.Module
	names  map[*resolve.Symbol]string // unique in the module
	entry  *ast.Node                  // the declaration of main, if there is one
	bodies []body

	unit         *resolve.Unit // of the code being copied
	inBox        bool
	caught       []*resolve.Symbol // the binders of the clauses around it, in its own function
	rethrowCount int
	arena
}

// Link returns the module of a program that resolved without errors.
func Link(program *resolve.Program) *ast.Module {
	l := &linker{module: &ast.Module{Files: program.Files}, names: map[*resolve.Symbol]string{}}
	if program.Entry != nil {
		l.entry = program.Entry.Decl
	}

	// Every declaration gets its name first, since code may refer to a later one.
	roots, scripts := map[*resolve.Symbol]*ast.Node{}, make([]*ast.Node, len(program.Units))
	for i, u := range program.Units {
		if i == len(program.Units)-1 && l.entry == nil {
			l.declareSymbols(u, roots)
			scripts[i] = l.declareScript(u).With(ast.Entry)
		} else {
			scripts[i] = l.declareImport(u, roots)
		}
	}
	for i, u := range program.Units {
		l.defineSymbols(u, roots)
		l.defineScript(scripts[i], roots)
	}
	if program.Entry.Is(resolve.Unbound) {
		pos := l.unit.Syntax.Usings[0].Pos
		scripts[len(scripts)-1].SetLast(ast.New(ast.Apply, pos, ast.Named(ast.Unbound, pos, program.Entry.Name)))
	}
	l.copyBodies()
	l.module.Reindex() // for the variants
	return l.module
}

func (l *linker) declareSymbols(u *resolve.Unit, roots map[*resolve.Symbol]*ast.Node) {
	for _, s := range u.Symbols {
		roots[s] = l.declare(s)
	}
}

// declareImport declares the symbols of a file whose statements are not the entry. It returns
// the function for those statements, or nil if they need none.
func (l *linker) declareImport(u *resolve.Unit, roots map[*resolve.Symbol]*ast.Node) (script *ast.Node) {
	l.declareSymbols(u, roots)
	if statements := u.Syntax.Script.Kids; countLeadingGlobals(statements) < len(statements) {
		script = l.declareScript(u)
		l.runOnImport(script)
	}
	return script
}

// defineSymbols makes a file the current one, and fills in its declarations.
func (l *linker) defineSymbols(u *resolve.Unit, roots map[*resolve.Symbol]*ast.Node) {
	l.unit = u
	for _, s := range u.Symbols {
		l.define(roots[s], s)
	}
}

// declare adds a declaration that is still empty.
func (l *linker) declare(s *resolve.Symbol) *ast.Node {
	root := ast.Named(s.Decl.Form, s.Decl.Pos, s.Name)
	if (s.Kind == resolve.Box || s.Kind == resolve.Enum) && rt.IsBuiltinType(s.Name) {
		root.Name += "#1" // in a type test, the plain name means the built-in type
	}
	l.names[s] = l.module.Add(root).Root.Name
	return root
}

// nameOf returns what the module calls a declaration or a type.
func (l *linker) nameOf(s *resolve.Symbol) string {
	switch s.Kind {
	case resolve.Variant:
		return l.names[s.Owner] + "::" + s.Name
	case resolve.BuiltinType:
		return s.Name
	case resolve.UnknownType:
		if owner, _, _ := strings.Cut(s.Name, "::"); l.module.Lookup(owner) != nil || s.Name == rt.AnyInstance {
			return s.Name + "#0" // no declaration has this suffix
		}
		return s.Name
	}
	return l.names[s]
}

func (l *linker) define(root *ast.Node, s *resolve.Symbol) {
	switch l.inBox = s.Kind == resolve.Box; s.Kind {
	case resolve.Function:
		l.copyLater(s.Decl, root)
	case resolve.Global: // defineScript gives it its value
		root.Kids = []*ast.Node{ast.New(ast.Null, root.Pos)}
	case resolve.Enum:
		for _, variant := range s.List {
			root.Kids = append(root.Kids, l.build(variant, ast.Variant, l.nameOf(l.unit.Binding(variant)), variant.Kids))
		}
	case resolve.Box:
		if s.Static {
			root.Flags = ast.Static
		}
		for _, member := range s.List {
			if member.Form == ast.Method {
				root.Kids = append(root.Kids, l.copyLater(member, l.node(ast.Method, member.Pos, member.Name, 0)))
			} else if member.Form != ast.Parent {
				root.Kids = append(root.Kids, l.copy(member))
			} else if parent := l.unit.Binding(member); parent != nil {
				root.Kids = append(root.Kids, ast.Named(ast.Parent, member.Pos, l.nameOf(parent)))
			}
		}
	}
}

// function copies a function or a method. Only main gives its final expression.
func (l *linker) function(n *ast.Node) *ast.Node {
	f := l.copy(n)
	if n == l.entry {
		syntax.Valued(f.With(ast.Entry).Body())
	}
	return f
}

func (l *linker) declareScript(u *resolve.Unit) *ast.Node {
	return l.module.Add(ast.Named(ast.Function, u.Syntax.Script.Pos, scriptName)).Root
}

// runOnImport has the top-level statements of an imported file run in their turn,
// as the value of a global that no program can name.
func (l *linker) runOnImport(script *ast.Node) {
	l.module.Add(ast.Named(ast.Global, script.Pos, "<import>", ast.Named(ast.Call, source.NoPos, script.Name)))
}

// defineScript copies the top-level code of the current file. The globals above
// its first statement keep their values; the rest are assigned in their places.
// Script is nil if the file needs no function for its statements.
func (l *linker) defineScript(script *ast.Node, roots map[*resolve.Symbol]*ast.Node) {
	l.inBox = false
	block := *l.unit.Syntax.Script
	leading := countLeadingGlobals(block.Kids)
	for _, global := range block.Kids[:leading] {
		roots[l.unit.Binding(global)].SetLast(l.copy(global.Value()))
	}
	if block.Kids = block.Kids[leading:]; script != nil {
		script.Kids = []*ast.Node{ast.New(ast.Params, block.Pos), syntax.Valued(l.copy(&block))}
	}
}

func countLeadingGlobals(statements []*ast.Node) (count int) {
	for count < len(statements) && statements[count].Form == ast.Global {
		count++
	}
	return count
}
