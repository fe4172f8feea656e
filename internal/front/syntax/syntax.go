// Package syntax parses one Hakorune file.
//
// The trees are made of [ast.Node], but their names are raw: the parser can't
// tell a variable from a box, or a function from a method. So every identifier
// is an [ast.Name], every `f(x)` an [ast.Apply] and every `a.m(x)` an
// [ast.Invoke]. Every `catch` is a clause of an [ast.Try], and a few forms exist
// that no IR has. Nothing changes a tree once it is parsed.
// Each node but a number or a Bool has its [ID] in Int, so
// that tables can describe it.
//
// The parser is recursive descent, with precedence climbing for operators. A
// statement or member with a syntax error becomes an [Error] node, and parsing
// resumes at the next, so there is always a tree and one run reports all
// independent errors.
//
// For tools, [KeepLayout] also records every token, comment and annotation, and
// the range of every node.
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
	RangeExpr                           // (start end), outside a `for`
	Scoped                              // (NAME owner argument...), as in `Owner::NAME(x)`
	ScopedRecord                        // (NAME owner field...), as in `Owner::NAME { x: 1 }`
	Extern                              // (NAME argument...), as in `externcall "NAME"(x)`
	NamedPattern                        // (NAME binder...), as in `NAME` or `NAME(a, b)`
	RecordPattern                       // (NAME field...), in which each field holds a binder
	Interface                           // (NAME method...), in which each method has only its params
	Error                               // text that did not parse, in place of a statement, a member or a local's value
)

// Bare marks a [Scoped] or a [NamedPattern] that has no parentheses, and a Box
// that only holds the method of a `static function B.m`.
const Bare ast.Flags = 1 << 15

// Unnamed is the name of a binder that nothing can read.
const Unnamed = "%_"

// A File is the result of parsing.
type File struct {
	Usings []Using

	// Decls holds the Box, Enum, Function, Global and Interface declarations,
	// wherever they were written.
	Decls []*ast.Node

	// Script is a Block of the top-level statements, with each Global in its
	// place among them.
	Script *ast.Node

	// Unfinished says that the first error is at the end of the text, so more text could mend it.
	Unfinished bool

	// NumIDs is above the [ID] of every node.
	NumIDs int

	// Layout is nil unless [KeepLayout] asked for it.
	Layout *Layout
}

// ID returns a number that no other node of the file has. It is 0 for a number
// or a Bool, which name nothing.
func ID(n *ast.Node) int {
	if n.Form == ast.Int || n.Form == ast.Float || n.Form == ast.Bool {
		return 0
	}
	return int(n.Int)
}

// A Mode says how much the parser keeps.
type Mode uint8

// The modes.
const (
	TreeOnly   Mode = iota // all that compiling needs
	KeepLayout             // also [File.Layout]
)

// A Using is one import line.
type Using struct {
	Range  Range      // of the whole import
	Pos    source.Pos // of the target
	Target string
	Alias  string // "" if none was written
}

// Parse parses one of files. The tree is whole even if there are diagnostics.
func Parse(files *source.Set, file *source.File, mode Mode) (*File, source.Diagnostics) {
	p := &parser{lexer: lexer{text: file.Text}, files: files, base: file.Pos(0), lastError: -1}
	if p.file.NumIDs = 1; mode == KeepLayout {
		p.file.Layout = newLayout(len(file.Text))
	}
	p.program()
	result := p.file // a copy, which does not keep the parser alive
	return &result, p.errors
}

// IsIdentifier reports whether text is one identifier, and so no keyword.
func IsIdentifier(text string) bool {
	l := lexer{text: text}
	return l.scanKind() == tIdent && l.offset == len(text)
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
		Valued(body.Guarded())
		Valued(body.Handler())
	case ast.Try:
		Valued(body.Guarded())
		for _, clause := range body.Clauses() {
			Valued(clause.Handler())
		}
	case ast.Cleanup:
		Valued(body.Guarded())
	}
	return body
}

func endsInExpression(block *ast.Node) bool {
	if len(block.Kids) == 0 {
		return false
	}
	switch block.Last().Form {
	case ast.Local, ast.Assign, ast.Update, ast.If, ast.Loop, ast.While, ast.For, ast.ForEach,
		ast.Break, ast.Continue, ast.Return, ast.Fini, ast.Block, ast.Nowait, ast.NowaitLocal, ast.Unreachable:
		return false
	}
	return true
}
