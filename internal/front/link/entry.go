package link

import (
	"slices"

	"github.com/hkc/hkc/internal/front/syntax"
	"github.com/hkc/hkc/irdefs/ast"
)

const scriptName = "<script>"

// chooseEntry flags Main.main, else the function main, else a new function that
// holds the top-level statements.
func (l *linker) chooseEntry() {
	l.file = l.files[len(l.files)-1]
	entry := l.mainMethod()
	if s := l.last(key{"main", true}); entry == nil && s != nil {
		entry = s.node
	}
	if entry == nil {
		l.declareScript()
		return
	}
	entry.Flags |= ast.Entry
	syntax.Valued(entry.Kids[1])
	if skipped := l.file.Syntax.Script.Kids; len(skipped) > 0 {
		l.warnf(skipped[0].Pos, "top-level statements are skipped, because the program has a 'main'")
	}
}

// last returns the declaration of a name in the last file that has one.
func (l *linker) last(k key) *symbol {
	if all := l.byKey[k]; len(all) > 0 {
		return all[len(all)-1]
	}
	return nil
}

func (l *linker) mainMethod() *ast.Node {
	s := l.last(key{name: "Main"})
	if !s.is(ast.Box) {
		return nil
	}
	if methods := s.box.methods["main"]; len(methods) > 0 {
		return methods[0]
	}
	if s.node.Has(ast.Static) {
		l.errorf(s.node.Pos, "static box Main has no 'main' method").suggest("main", s.box.methodNames)
	}
	return nil
}

// declareScript makes the entry of the top-level statements: those of each
// imported file in a block of their own, then those of the entry file.
func (l *linker) declareScript() {
	body := syntax.Valued(l.file.Syntax.Script)
	var imported []*ast.Node
	for _, f := range l.files {
		l.file, l.exits = f, exits{}
		l.walk(f.Syntax.Script)
		if f.Syntax.Script != body && len(f.Syntax.Script.Kids) > 0 {
			imported = append(imported, f.Syntax.Script)
		}
	}
	body.Kids = slices.Insert(body.Kids, 0, imported...)
	l.module.Add(ast.Named(ast.Function, body.Pos, scriptName, ast.New(ast.Params, body.Pos), body).With(ast.Entry))
}
