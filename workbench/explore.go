package workbench

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/hkc/hkc/internal/driver"
	"github.com/hkc/hkc/workbench/internal/explore"
)

type exploreCommand struct {
	*selection
	output string
}

func (s *session) exploreCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "explore [flags] FILE",
		Short: "Write one HTML page that shows what each pass does to a program",
		Example: `  hkc explore prog.hako                     writes prog.html
  hkc explore --pipeline structured -o other.html prog.hako`,
		Args: cobra.ExactArgs(1),
	}
	e := &exploreCommand{selection: s.selection(command)}
	command.RunE = func(_ *cobra.Command, args []string) error { return e.run(args[0]) }
	command.Flags().StringVarP(&e.output, "output", "o", "", "name the page `PAGE.html`, not after FILE")
	return command
}

func (e *exploreCommand) run(file string) error {
	_, job, err := e.planToEnd(file)
	if err != nil {
		return err
	}
	output := e.output
	if output == "" {
		if output, err = defaultOutput(file, ".html", []byte("<title>hkc explore")); err != nil {
			return err
		}
	}
	if err := e.read(&job); err != nil {
		return err
	}
	unit, err := job.Load()
	if err != nil {
		return err
	}
	if err := e.protectSources(output, unit.Program.Sources()); err != nil {
		return err
	}
	page, failure := explore.Page(e.ctx, job, unit)
	if _, shown := errors.AsType[*driver.Fault](failure); failure != nil && !shown {
		return failure
	}
	if err := e.deliver(output, page); err != nil {
		return err
	}
	if output != "-" {
		fmt.Fprintf(e.Stderr, "hkc: wrote %s\n", output)
	}
	return e.investigate(job, failure)
}
