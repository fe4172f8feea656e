// Package explain describes passes for people: what each is for, and its contract.
package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/registry"
)

// IRs returns "mir" for a pass that keeps its IR, or "join -> mir".
func IRs(p *registry.Pass) string {
	if p.From == p.To {
		return p.From.Name
	}
	return p.From.Name + " -> " + p.To.Name
}

// Scope returns "function" or "module".
func Scope(p *registry.Pass) string {
	if p.PerFunc() {
		return "function"
	}
	return "module"
}

// A Describer holds what descriptions say of the compiler.
type Describer struct {
	Command   string
	IRs       []*irdefs.IR
	Languages []*irdefs.Language // those that stand for their invariants
}

// Contract returns the purpose, the contract and the options of a pass.
func (d Describer) Contract(p *registry.Pass) string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s: %s\n\nIR:    %s\nScope: %s\n", p.Name, p.Doc, IRs(p), Scope(p))
	if p.ChangesBehaviour {
		text.WriteString("\nIt changes what a program does, on purpose.\n")
	}
	for _, clause := range clauses(p) {
		if len(clause.invariants) > 0 {
			text.WriteString("\n" + clause.title + ":\n" + d.describe(clause.ir, clause.invariants))
		}
	}
	if set := p.Rules(); set != nil {
		text.WriteString("\nRules:\n" + Indent(set.String()))
	}
	if len(p.Options) > 0 {
		text.WriteString("\nOptions:\n")
	}
	for _, option := range p.Options {
		name, doc, byDefault := option.Declaration()
		fmt.Fprintf(&text, "  %s = %#v: %s\n", name, byDefault, doc)
	}
	return text.String()
}

type clause struct {
	title      string
	ir         *irdefs.IR
	invariants []*irdefs.Invariant
}

func clauses(p *registry.Pass) []clause {
	return []clause{{"Requires", p.From, p.Requires}, {"Establishes", p.To, p.Establishes}, {"May break", p.From, p.Breaks}}
}

// describe gives a line to each invariant, but lists forbidden forms together,
// since their names say all.
func (d Describer) describe(ir *irdefs.IR, invariants []*irdefs.Invariant) string {
	var text strings.Builder
	language, invariants := d.withinLanguage(invariants)
	if language != nil {
		text.WriteString("  the " + language.Name + " language\n")
	}
	var forms []string
	absent := ir.Language("").Invariants()
	for _, inv := range invariants {
		if slices.Contains(absent, inv) {
			forms = append(forms, inv.Name)
		} else {
			text.WriteString("  " + inv.Name + ": " + inv.Doc + "\n")
		}
	}
	for row := range slices.Chunk(forms, 6) {
		text.WriteString("  " + strings.Join(row, ", ") + "\n")
	}
	return text.String()
}

// withinLanguage finds a language all of whose invariants are among the given
// ones, and returns it with the rest.
func (d Describer) withinLanguage(invariants []*irdefs.Invariant) (*irdefs.Language, []*irdefs.Invariant) {
	for _, language := range d.Languages {
		own := language.Invariants()
		rest := slices.DeleteFunc(slices.Clone(invariants), func(inv *irdefs.Invariant) bool { return slices.Contains(own, inv) })
		if !slices.ContainsFunc(own, func(inv *irdefs.Invariant) bool { return !slices.Contains(invariants, inv) }) {
			return language, rest
		}
	}
	return nil, invariants
}

// Indent moves text two columns right.
func Indent(text string) string {
	var indented strings.Builder
	for line := range strings.Lines(text) {
		if line != "\n" {
			indented.WriteString("  ")
		}
		indented.WriteString(line)
	}
	return indented.String()
}
