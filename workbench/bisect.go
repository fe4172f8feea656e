package workbench

import (
	"cmp"
	"fmt"
	"time"

	"github.com/spf13/cobra"
)

func (s *Session) bisectCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "bisect [flags] FILE [-- ARGS]",
		Short: "Find the pass, and then the function, that changes what a program does, by full-speed runs",
		Long: `Find the pass that changes what a program does, and then the function, by a few runs
at full speed. If there is one, the exit code is 70.

The program writes to no real file, and its output is not shown.`,
		Example: "  $NAME bisect --config my.toml prog$EXT",
		Args:    s.fileAndArgs,
	}
	t := &trialCommand{selection: s.selection(command)}
	patience := command.Flags().Duration("patience", time.Second/2, "give an evaluator this much `TIME` to confirm what the quick runs show")
	command.RunE = func(_ *cobra.Command, args []string) error { return t.bisect(args[0], *patience) }
	t.addFlags(command)
	return command
}

func (t *trialCommand) bisect(file string, patience time.Duration) error {
	if err := t.needEvaluator("bisect"); err != nil {
		return err
	}
	job, err := t.plan(file, Choice{}, t.compiler.defaultBackend().job)
	if err != nil {
		return err
	}
	sandbox, err := t.sandbox()
	if err = cmp.Or(err, t.read(&job)); err != nil {
		return err
	}
	t.TuneForRunning()
	b := &bisection{ctx: t.ctx, job: job, assume: t.assume, sandbox: sandbox, patience: patience}
	found, err := b.run()
	if err != nil {
		return t.investigate(job, err, false)
	}
	switch {
	case found == nil && b.gaveUp:
		fmt.Fprintf(t.Stdout, "No optional pass changes what this program does. The passes that no pipeline can do without\n"+
			"were not checked against the source, whose evaluator needs more than --patience %v.\n", patience)
	case found == nil:
		fmt.Fprintln(t.Stdout, "No pass changes what this program does.")
	default:
		fmt.Fprintf(t.Stdout, "%s\n\n", found)
		if b.gaveUp {
			fmt.Fprintf(t.Stdout, "The pass may only expose a fault in a later one; to tell, an evaluator needs more than --patience %v.\n", patience)
		}
		fmt.Fprintf(t.Stdout, "That took %d runs. %s", b.runs, t.howToReduce(job))
		t.Exit(exitFault)
	}
	return nil
}
