package workbench

import (
	"encoding/json"
	"fmt"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/hkc/hkc/registry"
	"github.com/hkc/hkc/workbench/internal/explain"
)

func (s *Session) passesCommand() *cobra.Command {
	var asJSON, asMarkdown bool
	command := &cobra.Command{
		Use:               "passes",
		Short:             "List the passes",
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(*cobra.Command, []string) error {
			d, err := s.Driver()
			switch {
			case err != nil:
				return err
			case asJSON && asMarkdown:
				return Usagef("give --json or --markdown, not both")
			case asJSON:
				return s.passesAsJSON(d.Registry.Passes())
			case asMarkdown:
				return s.deliver("", s.compiler.describer().Reference(d.Registry.Passes()))
			}
			table := tabwriter.NewWriter(s.Stdout, 0, 0, 2, ' ', 0)
			for _, p := range d.Registry.Passes() {
				fmt.Fprintf(table, "%s\t%s\t%s\n", p.Name, explain.IRs(p), p.Doc)
			}
			return table.Flush()
		},
	}
	command.Flags().BoolVar(&asJSON, "json", false, "print each pass with its contract, as JSON")
	command.Flags().BoolVar(&asMarkdown, "markdown", false, "print a reference page of the passes and invariants")
	return command
}

type passJSON struct {
	Name        string       `json:"name"`
	Doc         string       `json:"doc"`
	From        string       `json:"from"`
	To          string       `json:"to"`
	Scope       string       `json:"scope"`
	Requires    []string     `json:"requires"`
	Establishes []string     `json:"establishes"`
	Breaks      []string     `json:"breaks"`
	Options     []optionJSON `json:"options"`
}

type optionJSON struct {
	Name    string `json:"name"`
	Doc     string `json:"doc"`
	Default any    `json:"default"`
}

func (s *Session) passesAsJSON(passes []*registry.Pass) error {
	names := registry.InvariantNames
	all := make([]passJSON, len(passes))
	for i, p := range passes {
		options := make([]optionJSON, len(p.Options))
		for k, option := range p.Options {
			options[k].Name, options[k].Doc, options[k].Default = option.Declaration()
		}
		all[i] = passJSON{
			p.Name, p.Doc, p.From.Name, p.To.Name, explain.Scope(p),
			names(p.Requires), names(p.Establishes), names(p.Breaks), options,
		}
	}
	encoder := json.NewEncoder(s.Stdout)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(all)
}
