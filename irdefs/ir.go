// Package irdefs says what an intermediate representation, a language and an
// invariant are. The four concrete IRs are in the packages below it.
//
// An [IR] is a family of node types with one text form. Each kind of node is a
// [Form]. An [Invariant] is a named fact about a program that can be checked;
// the commonest is "this form does not occur", which [IR.No] provides. A
// [Language] is a set of invariants, declared as a difference from another
// language. Passes require, establish and break invariants, and a [Checker]
// tests those in force.
package irdefs

import (
	"strings"

	"github.com/hkc/hkc/irdefs/rules"
	"github.com/hkc/hkc/irdefs/source"
)

// A Program is a whole program in some IR.
type Program interface {
	IR() *IR
	Sources() *source.Set

	// NumFuncs and Func list the parts that a pass may rewrite independently.
	NumFuncs() int
	Func(i int) Func

	// PrintHeader writes what the text form holds besides the functions.
	PrintHeader(*Printer)
}

// A Func is one function of a [Program]. In the syntax tree it is any
// top-level declaration.
type Func interface {
	FuncName() string

	// Size counts nodes or instructions.
	Size() int

	Print(*Printer)

	// Verify reports every breach of the IR's own invariants, and every form
	// that the checker forbids.
	Verify(*Checker)
}

// A FormLister is a [Func] that can list its forms faster than [Func.Verify]
// finds them. That speeds up a run with the checker off.
type FormLister interface {
	// Forms returns exactly the forms that Verify asks [Checker.Forbidden] about.
	Forms() FormSet
}

// An IR describes one intermediate representation.
type IR struct {
	Name string // also the extension of its text files
	Doc  string

	// Forms names each form, by number. A number that the IR doesn't use has
	// an empty name.
	Forms []string

	// Always lists the invariants that hold of every program in this IR.
	Always []*Invariant

	// Parse reads the text form. Its error is a [source.Diagnostics]. The
	// result has not been checked.
	Parse func(*source.Set, *source.File) (Program, error)

	// Rules, if not nil, lets any pipeline for this IR declare passes of rules.
	Rules *RuleSupport

	absent []*Invariant // by form
}

// RuleSupport is how rewrite rules are applied to an IR.
type RuleSupport struct {
	// Dialect describes the IR. Its opcodes are the IR's forms.
	Dialect func() *rules.Dialect

	// Apply rewrites a whole function. It calls applied, if that is not nil, for each rule.
	Apply func(set *rules.Set, f Func, applied func(*rules.Rule, source.Pos)) (changed bool, err error)

	// Makes lists the forms that Apply may add although no rule mentions them.
	Makes []Form
}

// Define completes the description of an IR.
func Define(ir IR) *IR {
	// Every IR is defined as a program starts, so the invariants and their texts take one allocation each.
	const nameStart, docStart, docEnd = "no-", "the form `", "` does not occur"
	size := 0
	for _, name := range ir.Forms {
		size += len(nameStart+docStart+docEnd) + 2*len(name)
	}
	var texts strings.Builder
	texts.Grow(size)
	text := func(start, name, end string) string {
		from := texts.Len()
		texts.WriteString(start)
		texts.WriteString(name)
		texts.WriteString(end)
		return texts.String()[from:]
	}
	invariants := make([]Invariant, len(ir.Forms))
	ir.absent = make([]*Invariant, len(ir.Forms))
	for form, name := range ir.Forms {
		if name != "" {
			invariants[form] = Invariant{Name: text(nameStart, name, ""), Doc: text(docStart, name, docEnd), forbids: true, form: Form(form)}
			ir.absent[form] = &invariants[form]
		}
	}
	return &ir
}

// No returns, for each form, the invariant that it does not occur. A pass that
// removes a form establishes this invariant; one that adds the form breaks it.
func (ir *IR) No(forms ...Form) []*Invariant {
	invariants := make([]*Invariant, len(forms))
	for i, form := range forms {
		invariants[i] = ir.absent[form]
	}
	return invariants
}

// Size counts the nodes or instructions of a program.
func Size(p Program) int {
	size := 0
	for i := range p.NumFuncs() {
		size += p.Func(i).Size()
	}
	return size
}
