package workbench

import (
	"github.com/spf13/cobra"

	"github.com/hkc/hkc/registry"
	"github.com/hkc/hkc/workbench/internal/explore"
)

type exploreCommand struct {
	*selection
	output string
}

func (s *Session) exploreCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "explore [flags] FILE",
		Short: "Write one HTML page that shows what each pass does to a program",
		Example: `  $NAME explore prog$EXT                     writes prog.html
  $NAME explore --config my.toml -o other.html prog$EXT`,
		Args: cobra.ExactArgs(1),
	}
	e := &exploreCommand{selection: s.selection(command)}
	command.RunE = func(_ *cobra.Command, args []string) error { return e.run(args[0]) }
	command.Flags().StringVarP(&e.output, "output", "o", "", "name the page `PAGE.html`, not after FILE")
	return command
}

func (e *exploreCommand) run(file string) error {
	job, err := e.planToEnd(file)
	if err != nil {
		return err
	}
	output := e.output
	if output == "" {
		if output, err = OutputName(file, ".html", []byte("<title>hkc explore")); err != nil {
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
	if err := e.Protect(output, unit); err != nil {
		return err
	}
	page, failure := explore.Page(e.compiler.Name, func(runner registry.Runner) error {
		again := job
		again.Runner = runner
		_, err := again.Compile(e.ctx)
		return err
	})
	if page == "" {
		return failure
	}
	if err := e.deliver(output, page); err != nil {
		return err
	}
	if output != "-" {
		e.notef("wrote %s", output)
	}
	return e.investigate(job, failure, true)
}
