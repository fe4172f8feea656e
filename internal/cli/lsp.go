package cli

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/hkc/hkc/internal/tools/lsp"
	"github.com/hkc/hkc/irdefs/builtin"
	"github.com/hkc/hkc/workbench"
)

func newLSPCommand(s *workbench.Session, externs []*builtin.Builtin) *cobra.Command {
	command := &cobra.Command{
		Use:   "lsp",
		Short: "Serve an editor by the Language Server Protocol, on standard input and output",
		Args:  cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			d, err := s.Driver()
			if err != nil {
				return err
			}
			options := lsp.Options{Driver: d, Externs: externs, Version: version(), Root: os.Getenv("NYASH_ROOT"), Log: s.Stderr}
			if !lsp.Serve(command.Context(), s.Stdin, s.Stdout, options) {
				s.Exit(1) // as the protocol asks
			}
			return nil
		},
	}
	command.Flags().Bool("stdio", true, "ignored; some editors pass it")
	return command
}
