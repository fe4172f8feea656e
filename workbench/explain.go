package workbench

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/hkc/hkc/workbench/internal/explain"
)

func (s *Session) explainCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "explain PASS",
		Short:             "Print a pass's purpose, contract and options, with a before and after",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: s.completePasses,
		RunE: func(_ *cobra.Command, args []string) error {
			d, err := s.Driver()
			if err != nil {
				return err
			}
			pass, err := d.Registry.Lookup(args[0])
			if err != nil {
				return asUsage(err)
			}
			example, err := d.example(s.ctx, pass)
			if err != nil {
				return err
			}
			if example == "" && pass.Declared() {
				example = "For a before and after, give the pass an `example` key with a program that it changes.\n"
			} else if example == "" {
				example = "No known program is changed by this pass. Its Example field can give one.\n"
			}
			fmt.Fprintf(s.Stdout, "%s\n%s", s.compiler.describer().Contract(pass), example)
			return nil
		},
	}
}

func (c *Compiler) describer() explain.Describer {
	return explain.Describer{Command: c.Name, IRs: c.irs(), Languages: c.Languages}
}
