package workbench

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hkc/hkc/internal/util/textfile"
)

type reduceCommand struct {
	trialCommand
	output string
}

func (s *Session) reduceCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "reduce [flags] FILE [-- ARGS]",
		Short: "Shrink a program, and the pipeline, while the same pass fails in the same way",
		Long: `Shrink a program, and the pipeline, while the same pass fails in the same way: it
panics, breaks an invariant, or changes what the program does.

FILE and its imports stay as they are. Trial programs write to no real file.`,
		Example: "  $NAME reduce --config my.toml -o small$EXT prog$EXT",
		Args:    s.fileAndArgs,
	}
	r := &reduceCommand{trialCommand: trialCommand{selection: s.selection(command)}}
	command.RunE = func(_ *cobra.Command, args []string) error { return r.run(args[0]) }
	command.Flags().StringVarP(&r.output, "output", "o", "", "write the small program to `FILE`, not to standard output")
	r.addFlags(command)
	return command
}

func (r *reduceCommand) run(file string) error {
	job, err := r.planToEnd(file)
	if err != nil {
		return err
	}
	if err := r.read(&job); err != nil {
		return err
	}
	unit, err := job.Load()
	if err != nil {
		return err
	}
	if err := r.protectInputs(r.output, unit.Program.Sources(), r.input); err != nil {
		return err
	}
	reducer := &reducer{ctx: r.ctx, job: job, assume: r.assume, args: r.programArgs}
	if r.input != "" {
		if reducer.stdin, err = textfile.Read(r.input); err != nil {
			return err
		}
	}
	r.TuneForRunning()
	result, err := reducer.run()
	if err != nil {
		return err
	}
	if err := r.deliver(r.output, result.text); err != nil {
		return err
	}
	return r.summarise(job, result, r.output)
}

// summarise says what was gained, and how to see the fault in the small program.
func (c *selection) summarise(job Job, result reduction, file string) error {
	flags, err := c.recipeFlags(job.Driver, result.recipe, c.assume)
	if err != nil {
		return err
	}
	if file == "" || file == "-" {
		file = "FILE" + filepath.Ext(job.Name)
	}
	words := slices.Concat([]string{"check"}, flags, []string{file})
	if _, ok := errors.AsType[*divergence](result.fault); ok {
		words[0] = "--check-semantics"
		if len(c.programArgs) > 0 {
			words = slices.Concat(words, []string{"--"}, c.programArgs)
		}
	}
	_, err = fmt.Fprintf(c.Stderr, "%s\nLines: %d to %d. Passes: %d to %d. To see it:\n  %s\n",
		headline(result.fault), countLines(job.Text), countLines(result.text),
		len(job.Plan.Passes()), len(result.recipe), c.shellCommand(words))
	return err
}

func countLines(text string) int { return strings.Count(strings.TrimSuffix(text, "\n"), "\n") + 1 }
