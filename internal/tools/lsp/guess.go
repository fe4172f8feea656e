package lsp

import (
	"strings"

	"github.com/hkc/hkc/internal/front/resolve"
	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/irdefs/builtin"
)

// receiverType returns the type of what a member is selected from. Where inference has
// no answer, as in a program with errors, it is a guess, on which no edit may rest.
func (n *name) receiverType() valueType {
	if n.box != nil {
		return valueType{kinds: builtin.Instances, box: n.box}
	}
	if n.receiver == nil {
		return valueType{}
	}
	proven := n.file.analysis.types().at(probe{n.Start, itsReceiver})
	if proven.isKnown() && proven.kinds&builtin.Others == 0 { // inference does not tell built-in boxes apart
		return proven
	}
	if guessed := n.file.guess(n.receiver, maxGuesses); guessed.isKnown() {
		return guessed
	}
	return proven
}

// maxGuesses bounds how many declarations and calls a guess looks through.
const maxGuesses = 8

// guess returns the type that an expression seems to have, from the annotation or the
// first value of what it names.
func (f *file) guess(n *ast.Node, budget int) valueType {
	if budget == 0 {
		return valueType{}
	}
	switch n.Form {
	case ast.Int:
		return valueType{kinds: builtin.Ints}
	case ast.Float:
		return valueType{kinds: builtin.Floats}
	case ast.Bool:
		return valueType{kinds: builtin.Bools}
	case ast.String:
		return valueType{kinds: builtin.Strings}
	case ast.ArrayLit:
		return valueType{kinds: builtin.Arrays}
	case ast.MapLit:
		return valueType{kinds: builtin.Maps}
	case ast.Me:
		if path := f.nodesAt(n.Pos); len(path) > 0 && path[0].Form == ast.Box {
			return valueType{kinds: builtin.Instances, box: f.Binding(path[0])}
		}
	case ast.Subject:
		for _, outer := range f.nodesAt(f.rangeOf(n).Start) {
			if outer.Form == ast.Optional && f.rangeOf(outer.Right()).Start == f.rangeOf(n).Start {
				return f.guess(outer.Left(), budget-1)
			}
		}
	case ast.Apply:
		if s := f.Binding(n.Callee()); s.Is(resolve.Builtin) {
			return resultOf(builtin.Lookup(s.Name))
		}
	case ast.Name, ast.Construct, ast.Field, ast.Invoke:
		return f.guessNamed(n, budget)
	}
	return valueType{}
}

func (f *file) guessNamed(n *ast.Node, budget int) valueType {
	switch s := f.meaning(n); {
	case s.Is(resolve.Box):
		return valueType{kinds: builtin.Instances, box: s}
	case s.Is(resolve.Builtin):
		return resultOf(builtin.Lookup(s.Name))
	case s.Is(resolve.Variable), s.Is(resolve.Global):
		return f.analysis.files[s.Unit].guessDeclared(s.Decl, budget-1)
	case s != nil || n.Form == ast.Name || n.Form == ast.Construct:
		return valueType{}
	}
	receiver := f.guess(n.Object(), budget-1)
	if declarations := f.analysis.membersOf(receiver.box, n.Name); len(declarations) > 0 && n.Form == ast.Field {
		return declarations[0].file.guessDeclared(declarations[0].node, budget-1)
	}
	if methods := builtinMethods(receiver, n.Name); len(methods) == 1 && n.Form == ast.Invoke {
		return resultOf(methods[0])
	}
	return valueType{}
}

// guessDeclared looks at the declaration of a variable or a field.
func (f *file) guessDeclared(decl *ast.Node, budget int) valueType {
	if written := f.annotationOf(decl); written != "" {
		written, _, _ = strings.Cut(written, "<")
		if s := f.analysis.Lookup(f.Unit, written); s.Is(resolve.Box) {
			return valueType{kinds: builtin.Instances, box: s}
		}
		for _, spelling := range []string{written, written + "Box"} {
			if b := builtin.Lookup("new " + spelling); b != nil {
				return resultOf(b)
			}
		}
	}
	for _, n := range f.nodesAt(decl.Pos) {
		isFirstValue := (n.Form == ast.Local || n.Form == ast.Assign) && n.Target() == decl
		if isFirstValue || n == decl && (n.Form == ast.Global || n.Form == ast.FieldDecl) && len(n.Kids) > 0 {
			return f.guess(n.Value(), budget)
		}
	}
	return valueType{}
}

func resultOf(b *builtin.Builtin) valueType {
	t := valueType{kinds: b.Result}
	if made, isNew := strings.CutPrefix(b.Name, "new "); isNew && b.Result == builtin.Others {
		t.named = made
	}
	return t
}

// builtinMethods returns the built-in methods of a name that a value of a type may have.
func builtinMethods(t valueType, name string) (found []*builtin.Builtin) {
	for _, b := range builtin.MethodsNamed(name) {
		if t.hasMethod(b) {
			found = append(found, b)
		}
	}
	return found
}

func (t valueType) hasMethod(b *builtin.Builtin) bool {
	takes := b.Params[0].Accepts
	if t.kinds == builtin.Others && t.named != "" && takes == builtin.Others {
		return b.Owner == t.named
	}
	return t.kinds == 0 || takes&t.kinds != 0
}
