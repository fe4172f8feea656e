package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/registry"
)

// Reference returns a Markdown page of all passes and invariants.
func (d Describer) Reference(passes []*registry.Pass) string {
	var page strings.Builder
	page.WriteString("# Passes\n\nThis page is the output of `" + d.Command + " passes --markdown`. `" + d.Command + " explain PASS` adds a before and after.\n" +
		"The invariant `no-FORM` says that a form does not occur.\n")
	for _, ir := range d.IRs {
		fmt.Fprintf(&page, "\n## %s\n\nThis IR is %s.\n\n", ir.Name, ir.Doc)
		page.WriteString("| Pass | What it does | Requires | Establishes | May break |\n|---|---|---|---|---|\n")
		invariants := slices.Clone(ir.Always)
		for _, p := range passes {
			if p.From == ir {
				page.WriteString(d.passRow(p))
			}
			for _, clause := range clauses(p) {
				if clause.ir == ir {
					invariants = append(invariants, clause.invariants...)
				}
			}
		}
		page.WriteString("\n| Invariant | Holds | Meaning |\n|---|---|---|\n")
		listed := ir.Language("").Invariants()
		for _, inv := range invariants {
			if !slices.Contains(listed, inv) {
				listed = append(listed, inv)
				holds := "once established"
				if slices.Contains(ir.Always, inv) {
					holds = "always"
				}
				fmt.Fprintf(&page, "| `%s` | %s | %s |\n", inv.Name, holds, cell(inv.Doc))
			}
		}
	}
	return page.String()
}

func (d Describer) passRow(p *registry.Pass) string {
	doc := cell(p.Doc)
	if p.From != p.To {
		doc += "<br>Gives `" + p.To.Name + "`."
	}
	for _, option := range p.Options {
		name, about, byDefault := option.Declaration()
		doc += fmt.Sprintf("<br>Option `%s = %#v`: %s", name, byDefault, cell(about))
	}
	row := "| `" + p.Name + "` | " + doc + " |"
	for _, clause := range clauses(p) {
		row += " " + d.invariantCell(clause.invariants) + " |"
	}
	return row + "\n"
}

func (d Describer) invariantCell(invariants []*irdefs.Invariant) string {
	const most = 8
	var names []string
	language, invariants := d.withinLanguage(invariants)
	if language != nil {
		names = append(names, "the "+language.Name+" language")
	}
	for _, inv := range invariants {
		names = append(names, "`"+inv.Name+"`")
	}
	if len(names) > most {
		names = append(names[:most-1], fmt.Sprintf("and %d more", len(names)-most+1))
	}
	return strings.Join(names, ", ")
}

func cell(text string) string { return strings.ReplaceAll(text, "|", `\|`) }
