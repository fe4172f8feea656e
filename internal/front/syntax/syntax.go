// Package syntax parses one Hakorune file.
//
// The trees are made of [ast.Node], but their names are raw: the parser can't
// tell a variable from a box, or a function from a method. So every identifier
// is an [ast.Name], every `f(x)` an [ast.Apply] and every `a.m(x)` an
// [ast.Invoke], and a few forms exist that no IR has. The linker replaces them
// with the Surface language.
//
// The parser is recursive descent, with precedence climbing for operators. A
// syntax error abandons the statement or member that holds it, and parsing
// resumes at the next, so one run reports all independent errors.
package syntax

import (
	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/irdefs/source"
)

// The limits on a program's shape. They keep every later walk of the tree
// within Go's stack.
const (
	// MaxNesting bounds how deep brackets, blocks and prefix operators nest.
	MaxNesting = 2000

	// MaxChain bounds a chain of operators, calls or `else if`, together with
	// the chains that it is a part of.
	MaxChain = 100_000
)

// The forms that only raw trees have.
const (
	BlockExpr     ast.Form = 200 + iota // (statement... value), which no exit may leave
	Range                               // (start end), outside a `for`
	Scoped                              // (NAME owner argument...), as in `Owner::NAME(x)`
	ScopedRecord                        // (NAME owner field...), as in `Owner::NAME { x: 1 }`
	Extern                              // (NAME argument...), as in `externcall "NAME"(x)`
	NamedPattern                        // (NAME binder...), as in `NAME` or `NAME(a, b)`
	RecordPattern                       // (NAME field...), in which each field holds a binder
	Nowait                              // (name value), a statement
)

// Bare marks a [Scoped] or a [NamedPattern] that has no parentheses, and a Box
// that only holds the method of a `static function B.m`.
const Bare ast.Flags = 1 << 15

// Unnamed is the name of a binder that nothing can read.
const Unnamed = "%_"

// A File is the result of parsing.
type File struct {
	Usings []Using

	// Decls holds the Box, Enum, Function and Global declarations, wherever
	// they were written.
	Decls []*ast.Node

	// Script is a Block of the top-level statements.
	Script *ast.Node
}

// A Using is one import line.
type Using struct {
	Pos    source.Pos
	Target string
	Alias  string // "" if none was written
}

// Parse parses a file of files. The result is complete only if there are no
// diagnostics.
func Parse(files *source.Set, file *source.File) (*File, source.Diagnostics) {
	p := &parser{lexer: lexer{text: file.Text}, files: files, base: file.Pos(0), lastError: -1}
	p.program()
	return &p.file, p.errors
}

// Valued makes a body yield its final expression, if it ends in one. The body
// is a Block, perhaps under handlers.
func Valued(body *ast.Node) *ast.Node {
	switch body.Form {
	case ast.Block:
		if endsInExpression(body) {
			body.Form = ast.Seq
		}
	case ast.Catch:
		Valued(body.Kids[0])
		Valued(body.Kids[2])
	case ast.Cleanup:
		Valued(body.Kids[0])
	}
	return body
}

func endsInExpression(block *ast.Node) bool {
	if len(block.Kids) == 0 {
		return false
	}
	switch block.Kids[len(block.Kids)-1].Form {
	case ast.Local, ast.Assign, ast.Update, ast.If, ast.Loop, ast.While, ast.For,
		ast.Break, ast.Continue, ast.Return, ast.Fini, ast.Block, Nowait:
		return false
	}
	return true
}

// IsConstructor reports whether methods of this name may differ by arity.
func IsConstructor(name string) bool { return name == "birth" || name == "pack" || name == "init" }
