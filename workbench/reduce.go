package workbench

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hkc/hkc/internal/util/textfile"
	"github.com/hkc/hkc/workbench/internal/reduce"
	"github.com/hkc/hkc/workbench/internal/validate"
)

type reduceCommand struct {
	*selection
	output, input string
}

func (s *session) reduceCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "reduce [flags] FILE [-- ARGS]",
		Short: "Shrink a program, and the pipeline, while the same pass fails in the same way",
		Long: `Shrink a program, and the pipeline, while the same pass fails in the same way: it
panics, breaks an invariant, or changes what the program does.

FILE and its imports stay as they are. Trial programs write to no real file.`,
		Example: "  hkc reduce --config my.toml -o small.hako prog.hako",
		Args:    s.fileAndArgs,
	}
	r := &reduceCommand{selection: s.selection(command)}
	command.RunE = func(_ *cobra.Command, args []string) error { return r.run(args[0]) }
	command.Flags().StringVarP(&r.output, "output", "o", "", "write the small program to `FILE`, not to standard output")
	command.Flags().StringVar(&r.input, "stdin", "", "give every run the text of `FILE` as its input")
	return command
}

func (r *reduceCommand) run(file string) error {
	compiler, job, err := r.planToEnd(file)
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
	request := reduce.Request{Compiler: compiler, Job: job, Assume: r.assume, Args: r.programArgs}
	if r.input != "" {
		if request.Stdin, err = textfile.Read(r.input); err != nil {
			return err
		}
	}
	r.tuneForRunning()
	result, err := reduce.Run(r.ctx, request)
	if err != nil {
		return err
	}
	if err := r.deliver(r.output, result.Text); err != nil {
		return err
	}
	return r.summarise(request, result)
}

// summarise says what was gained, and how to see the fault in the small program.
func (r *reduceCommand) summarise(request reduce.Request, result reduce.Result) error {
	flags, err := recipeFlags(result.Recipe, r.assume)
	if err != nil {
		return err
	}
	file := r.output
	if file == "" || file == "-" {
		file = "FILE" + filepath.Ext(request.Job.Name)
	}
	words := slices.Concat([]string{"check"}, flags, []string{file})
	if _, ok := errors.AsType[*validate.Divergence](result.Fault); ok {
		words[0] = "--check-semantics"
		if len(r.programArgs) > 0 {
			words = slices.Concat(words, []string{"--"}, r.programArgs)
		}
	}
	headline, _, _ := strings.Cut(result.Fault.Error(), "\n")
	_, err = fmt.Fprintf(r.Stderr, "%s\nLines: %d to %d. Passes: %d to %d. To see it:\n  %s\n",
		strings.TrimSuffix(headline, ":"), countLines(request.Job.Text), countLines(result.Text),
		len(request.Job.Plan.Passes()), len(result.Recipe), r.shellCommand(words))
	return err
}

func countLines(text string) int { return strings.Count(strings.TrimSuffix(text, "\n"), "\n") + 1 }
