package cli

import (
	"github.com/spf13/cobra"

	"github.com/hkc/hkc/internal/runtime/library"
	"github.com/hkc/hkc/workbench"
)

// acceptCommandFlags gives hkc the flags that stand for two of its commands in the reference.
func acceptCommandFlags(s *workbench.Session, root *cobra.Command, externs library.Externs) {
	isREPL := root.Flags().Bool("repl", false, "the reference's spelling of hkc repl")
	isTest := root.Flags().Bool("run-tests", false, "the reference's spelling of hkc test")
	accept, run := root.Args, root.RunE
	root.Args = func(command *cobra.Command, args []string) error {
		switch {
		case *isREPL:
			return cobra.NoArgs(command, args)
		case *isTest:
			return cobra.MinimumNArgs(1)(command, args)
		}
		return accept(command, args)
	}
	root.RunE = func(command *cobra.Command, args []string) error {
		switch {
		case *isREPL:
			return runREPL(command.Context(), s, externs)
		case *isTest:
			tests := &testCommand{Session: s, timeout: defaultTimeout, pipeline: root.Flags().Lookup("pipeline").Value.String()}
			return tests.run(externs.In(command.Context()), args)
		}
		return run(command, args)
	}
}
