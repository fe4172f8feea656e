package workbench

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/hkc/hkc/registry"
	"github.com/hkc/hkc/workbench/internal/trace"
)

func verifyModes() choices[registry.Verify] {
	return choices[registry.Verify]{
		{"each", "after every pass", registry.VerifyEach},
		{"ends", "on the first and the last IR", registry.VerifyEnds},
		{"off", "never", registry.VerifyOff},
	}
}

// Flags are those of a command that compiles: --pipeline and the others that select
// passes, and --dump-after and the others that check and show what they do.
type Flags struct {
	selection *selection
	session   *Session

	verify       string
	dumpAfter    []string
	remarks      []string
	function     string
	printChanged bool
	timePasses   bool
}

// Flags gives a command those flags. Its Args must be set first.
func (s *Session) Flags(command *cobra.Command) *Flags {
	w, flags := &Flags{selection: s.selection(command), session: s}, command.Flags()
	flags.StringVar(&w.verify, "verify", "each", "run the checker after `each` pass, at the ends, or turn it off")
	flags.Var((*listFlag)(&w.dumpAfter), "dump-after", "print the IR after each `PASS` listed, or after all")
	flags.BoolVar(&w.printChanged, "print-changed", false, "print a diff for each pass that changes something")
	flags.StringVar(&w.function, "func", "", "limit dumps and diffs to functions whose names contain `NAME`")
	flags.Var((*listFlag)(&w.remarks), "remarks", "``say what passes did or declined to do, and why; --remarks=PASS,... picks some")
	flags.Lookup("remarks").NoOptDefVal = "all"
	flags.BoolVar(&w.timePasses, "time-passes", false, "print the time and the IR size for each pass")
	complete(command, "verify", verifyModes().complete)
	complete(command, "dump-after", s.completePasses)
	complete(command, "remarks", s.completePasses)
	command.Args = cobra.MatchAll(w.checkSpellings, command.Args)
	return w
}

// checkSpellings explains the mistakes that would otherwise show as a missing or
// a surplus file.
func (w *Flags) checkSpellings(command *cobra.Command, args []string) error {
	if _, err := verifyModes().lookup("verify", w.verify); err != nil {
		return fmt.Errorf("%w\n%s", err, w.session.spell(verifyAdvice))
	}
	if !slices.Equal(w.remarks, []string{"all"}) {
		return nil
	}
	if dash := command.ArgsLenAtDash(); dash >= 0 {
		args = args[:dash]
	}
	for _, arg := range args {
		if _, err := os.Stat(arg); err != nil && w.isPassList(arg) && len(args) > 1 {
			return fmt.Errorf("--remarks takes its passes after an equals sign: --remarks=%s", arg)
		}
	}
	return nil
}

// verifyAdvice is for those who expect --verify to take no value.
const verifyAdvice = "To check a program without running it, use `$NAME check FILE`."

func (w *Flags) isPassList(list string) bool {
	d, err := w.session.Driver()
	if err == nil {
		first, _, _ := strings.Cut(list, ",")
		_, err = d.Registry.Lookup(registry.Unnumbered(first))
	}
	return err == nil
}

// Job adds the flags to a choice of passes for a file, and plans it. It reads no source.
func (w *Flags) Job(file string, choice Choice) (Job, error) {
	return w.selection.plan(file, choice, (*Driver).Job)
}

// Compile reads a job's file and takes it through the passes, showing what the flags
// ask for. To a fault in a pass it adds the commands that repeat and shrink it.
func (w *Flags) Compile(job Job) (*Unit, error) {
	if err := w.prepare(&job); err != nil {
		return nil, err
	}
	return w.compile(job, func(job Job, unit *Unit) error { return job.Run(w.session.ctx, unit) })
}

// prepare gives a job its runner and its text.
func (w *Flags) prepare(job *Job) (err error) {
	if job.Runner, err = w.runner(job.Driver, job.Plan); err != nil {
		return err
	}
	return w.session.read(job)
}

// compile loads a prepared job, and has a function take it through the passes.
func (w *Flags) compile(job Job, through func(Job, *Unit) error) (*Unit, error) {
	start := time.Now()
	unit, err := job.Load()
	if err != nil {
		return nil, err
	}
	times := &trace.Times{Load: time.Since(start)}
	if w.timePasses {
		job.Runner.Observers = append(job.Runner.Observers, times.Observe)
	}
	if err := through(job, unit); err != nil {
		return nil, w.selection.investigate(job, err, job.Runner.Verify == registry.VerifyEach)
	}
	if w.timePasses {
		_, err = io.WriteString(w.session.Stderr, times.String())
	}
	return unit, err
}

// compileFor is [Flags.Compile] for a program that is to run on a backend.
func (w *Flags) compileFor(b Backend, job Job) (*Unit, error) {
	watched := w.dumpAfter != nil || w.remarks != nil || w.printChanged || w.timePasses
	if watched || b.Compile == nil {
		return w.Compile(job)
	}
	if err := w.prepare(&job); err != nil {
		return nil, err
	}
	unit, err := b.Compile(w.session.ctx, job)
	return unit, w.selection.investigate(job, err, false)
}

func (w *Flags) runner(d *Driver, plan *registry.Plan) (registry.Runner, error) {
	verify, err := verifyModes().lookup("verify", w.verify)
	runner := registry.Runner{Verify: verify, Remarks: w.remarks != nil, Timed: w.timePasses}
	if err != nil {
		return runner, err
	}
	for _, name := range slices.Concat(w.dumpAfter, w.remarks) {
		isGroup := strings.HasPrefix(name, "@") && !slices.Contains(w.dumpAfter, name)
		if isGroup && !plan.Has(name) {
			return runner, Usagef("%s is not among the repeated groups that run", name)
		} else if isGroup || name == "all" {
			continue
		}
		if _, err := d.Registry.Lookup(registry.Unnumbered(name)); err != nil {
			return runner, asUsage(err)
		} else if !plan.Has(name) {
			return runner, Usagef("pass %s has nothing to show, since it is not among those that run", name)
		}
	}
	if w.dumpAfter != nil {
		runner.Observers = append(runner.Observers, trace.DumpAfter(w.session.Stderr, w.dumpAfter, w.function))
	}
	if w.printChanged {
		runner.Observers = append(runner.Observers, trace.PrintChanged(w.session.Stderr, w.function, colour(w.session.Stderr)))
	}
	if w.remarks != nil {
		runner.Observers = append(runner.Observers, trace.Remarks(w.session.Stderr, trace.Among(w.remarks)))
	}
	return runner, nil
}
