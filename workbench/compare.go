package workbench

import (
	"cmp"
	"errors"
	"fmt"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/registry"
)

func (s *Session) compareCommand() *cobra.Command {
	t := &trialCommand{selection: &selection{Session: s}}
	command := &cobra.Command{
		Use:   "compare [flags] PIPELINE PIPELINE FILE [-- ARGS]",
		Short: "Show two pipelines' compile time, IR size and run time; fail if their results differ",
		Long: `Show two pipelines' compile time, IR size and run time, and fail if their results differ.

Each time is the best of up to five. The program writes to no real file, and its output is not shown.`,
		Example: "  $NAME compare --config my.toml old new prog$EXT",
		Args: func(command *cobra.Command, args []string) error {
			if dash := command.ArgsLenAtDash(); dash >= 0 {
				args, s.programArgs = args[:dash], args[dash:]
			}
			if len(args) != 3 {
				return errors.New("compare takes the names of two pipelines, and then a FILE")
			}
			return nil
		},
		ValidArgsFunction: func(command *cobra.Command, args []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
			if len(args) < 2 {
				return s.completePipelines(command, args, typed)
			}
			return s.completeSources(command, args, typed)
		},
		RunE: func(_ *cobra.Command, args []string) error { return t.compare([2]string(args), args[2]) },
	}
	t.addFlags(command)
	return command
}

// A contender is one pipeline of a comparison.
type contender struct {
	selection
	job  Job
	unit *Unit

	compiling, running time.Duration
	sizes              map[*irdefs.IR]int // as the program last was in each
	outcome            outcome
}

func (t *trialCommand) compare(pipelines [2]string, file string) error {
	sandbox, err := t.sandbox()
	if err != nil {
		return err
	}
	var both [2]contender
	for i := range both {
		c := &both[i]
		c.selection = selection{Session: t.Session, pipeline: pipelines[i]}
		if c.job, err = c.plan(file, Choice{}, t.compiler.defaultBackend().job); err != nil {
			return err
		}
	}
	a, b := &both[0], &both[1]
	if err := t.read(&a.job); err != nil {
		return err
	}
	b.job.Source = a.job.Source
	for _, c := range []*contender{a, b} {
		if err := c.compile(); err != nil {
			return c.investigate(c.job, err, true)
		}
	}

	t.TuneForRunning()
	first, err := record(t.ctx, t.compiler.defaultEngine(), a.unit, sandbox)
	if err == nil {
		err = a.run(first, first.took)
	}
	if err == nil {
		err = b.run(first, 0)
	}
	if err != nil {
		return err
	}
	t.printComparison(a, b)
	if !b.outcome.agrees(first.want) {
		return fmt.Errorf("the results differ\n%s", first.want.contrast(b.outcome, a.pipeline, b.pipeline))
	}
	fmt.Fprintf(t.Stdout, "The results are the same: %s.\n", first.want.ending())
	return nil
}

// fastest returns the least time of up to five calls, which it stops making after half a
// second. Earlier, unless it is zero, is the time of one that has been made.
func fastest(earlier time.Duration, call func() error) (best time.Duration, err error) {
	best, spent := earlier, earlier
	for i := 0; i < 5 && spent < time.Second/2 && err == nil; i++ {
		start := time.Now()
		err = call()
		took := time.Since(start)
		best, spent = min(cmp.Or(best, took), took), spent+took
	}
	return best, err
}

func (c *contender) compile() (err error) {
	c.sizes = map[*irdefs.IR]int{}
	c.unit, err = c.job.Compile(c.ctx, func(e *registry.Event) error {
		c.sizes[e.Program.IR()] = irdefs.Size(e.Program)
		return nil
	})
	if err != nil {
		return err
	}
	c.compiling, err = fastest(0, func() error { // without the observer, which slows the passes
		_, err := c.job.Compile(c.ctx)
		return err
	})
	return err
}

func (c *contender) run(first *recording, earlier time.Duration) (err error) {
	c.running, err = fastest(earlier, func() (err error) {
		c.outcome, err = first.replay(c.ctx, c.compiler.defaultEngine(), c.unit, limit{time: timeMargin + 100*first.took})
		return err
	})
	return err
}

func (t *trialCommand) printComparison(a, b *contender) {
	table := tabwriter.NewWriter(t.Stdout, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintf(table, "\t%s\t%s\tratio\t\n", a.pipeline, b.pipeline)
	timeRow := func(title string, x, y time.Duration) {
		fmt.Fprintf(table, "%s\t%.2f ms\t%.2f ms\t%.2f\t\n", title, x.Seconds()*1000, y.Seconds()*1000, float64(y)/float64(max(x, 1)))
	}
	timeRow("compile time", a.compiling, b.compiling)
	for _, ir := range a.job.Driver.irs {
		if x, y := a.sizes[ir], b.sizes[ir]; x > 0 && y > 0 {
			fmt.Fprintf(table, "size in %s\t%d\t%d\t%.2f\t\n", ir.Name, x, y, float64(y)/float64(x))
		}
	}
	timeRow("run time", a.running, b.running)
	_ = table.Flush() // the session reports a failed write
}
