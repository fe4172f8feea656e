package workbench

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/hkc/hkc/workbench/internal/explain"
)

func (s *session) explainCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "explain PASS",
		Short:             "Print a pass's purpose, contract and options, with a before and after",
		Example:           "  hkc explain thread-env",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: s.completePasses,
		RunE: func(_ *cobra.Command, args []string) error {
			compiler, err := s.compiler()
			if err != nil {
				return err
			}
			pass, err := compiler.Registry.Lookup(args[0])
			if err != nil {
				return asUsage(err)
			}
			example, err := explain.Example(s.ctx, compiler, pass, s.Cases)
			if err != nil {
				return err
			}
			if example == "" && pass.Declared() {
				example = "For a before and after, give the pass an `example` key with a program that it changes.\n"
			} else if example == "" {
				example = "No known program is changed by this pass. Its Example field can give one.\n"
			}
			fmt.Fprintf(s.out, "%s\n%s", explain.Contract(pass), example)
			return nil
		},
	}
}
