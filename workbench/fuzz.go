package workbench

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hkc/hkc/irdefs/source"
)

type fuzzCommand struct {
	*selection
	programs, seed uint64
	output         string
}

func (s *Session) fuzzCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "fuzz [flags]",
		Short: "Test the passes on random programs, and shrink one that shows a fault",
		Long: `Test the passes on random programs, and shrink the first that shows a fault: a pass
panics, breaks an invariant, or changes what the program does. The exit code is then 70.

If there is none, it lists the passes and rules that never fired, since those are untested.`,
		Example: "  $NAME fuzz --config my.toml --programs 1000",
		Args:    cobra.NoArgs,
	}
	f, flags := &fuzzCommand{selection: s.selection(command)}, command.Flags()
	command.RunE = func(*cobra.Command, []string) error { return f.run() }
	command.ValidArgsFunction = cobra.NoFileCompletions
	flags.Uint64Var(&f.programs, "programs", 200, "try `N` programs")
	flags.Uint64Var(&f.seed, "seed", 0, "start with the program of seed `N`, and count up")
	flags.StringVarP(&f.output, "output", "o", "", "save the small program as `FILE`, not in a temporary folder")
	flags.Lookup("assume").Hidden = true // it is for IR text
	return command
}

func (f *fuzzCommand) run() error {
	if f.compiler.Generate == nil {
		return Usagef("fuzz needs a generator of programs, and %s has none", f.compiler.Name)
	} else if f.programs == 0 {
		return Usagef("--programs must be at least 1")
	}
	job, err := f.planToEnd("fuzz" + f.compiler.Extension)
	if err == nil {
		err = f.protectInputs(f.output, &source.Set{})
	}
	if err != nil {
		return err
	}
	f.TuneForRunning()
	c := newCampaign(job, f.compiler.Generate)
	if err := c.run(f.ctx, f.seed, f.programs); err != nil {
		return err
	}
	switch f.notePassedOver(c.passedOver); {
	case f.ctx.Err() != nil:
		return f.ctx.Err()
	case c.found != nil:
		return f.reportFind(c.jobFor(c.found.seed), *c.found)
	case c.refusals == f.programs:
		return fmt.Errorf("no program could be tested; for seed %d: %s", c.refused.seed, c.refused.err.Error())
	}
	fmt.Fprintf(f.Stdout, "No fault in %d programs, from seed %d.\n", f.programs-c.refusals, f.seed)
	if c.refusals > 0 {
		fmt.Fprintf(f.Stdout, "%d more did not compile or did not end; for seed %d: %s\n", c.refusals, c.refused.seed, headline(c.refused.err))
	}
	passes, rules := c.idle()
	f.list("Passes that changed no program", passes)
	f.list("Rules that never fired", rules)
	return nil
}

func (f *fuzzCommand) list(title string, lines []string) {
	if lines != nil {
		fmt.Fprintf(f.Stdout, "\n%s:\n  %s\n", title, strings.Join(lines, "\n  "))
	}
}

// reportFind shrinks a program, saves it, and shows its fault.
func (f *fuzzCommand) reportFind(job Job, found find) error {
	f.notef("the program of seed %d shows a fault; shrinking it", found.seed)
	result, err := (&reducer{ctx: f.ctx, job: job}).run()
	if errors.Is(err, errNoFault) {
		return fmt.Errorf("a second compilation went another way; the first gave this: %w", found.err)
	} else if err != nil {
		return err
	}
	if f.output == "" {
		dir, err := os.MkdirTemp("", f.compiler.Name+"-fault-")
		if err != nil {
			return err
		}
		f.output = filepath.Join(dir, job.Name)
	}
	if f.output != "-" {
		if err := f.deliver(f.output, result.text); err != nil {
			return err
		}
	}
	fmt.Fprintf(f.Stdout, "%s\n\nThe program, shrunk from that of seed %d:\n%s\n", result.fault, found.seed, strings.TrimRight(result.text, "\n"))
	f.Exit(exitFault)
	return f.summarise(job, result, f.output)
}

// headline returns the first line of an error.
func headline(err error) string {
	line, _, _ := strings.Cut(err.Error(), "\n")
	return strings.TrimSuffix(line, ":")
}
