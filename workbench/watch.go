package workbench

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/hkc/hkc/internal/driver"
	"github.com/hkc/hkc/internal/driver/cache"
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

// A watch holds the flags of a [selection], and those that check and show what
// the selected passes do.
type watch struct {
	*selection
	verify       string
	dumpAfter    []string
	remarks      []string
	function     string
	printChanged bool
	timePasses   bool

	cache *cache.Cache // nil unless the program is compiled only to be run
}

func (s *session) watch(command *cobra.Command) *watch {
	w, flags := &watch{selection: s.selection(command)}, command.Flags()
	flags.StringVar(&w.verify, "verify", "each", "run the checker after `each` pass, at the ends, or turn it off")
	flags.StringSliceVar(&w.dumpAfter, "dump-after", nil, "print the IR after each `PASS` listed, or after all")
	flags.BoolVar(&w.printChanged, "print-changed", false, "print a diff for each pass that changes something")
	flags.StringVar(&w.function, "func", "", "limit dumps and diffs to functions whose names contain `NAME`")
	flags.StringSliceVar(&w.remarks, "remarks", nil, "``say what passes did or declined to do, and why; --remarks=PASS,... picks some")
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
func (w *watch) checkSpellings(command *cobra.Command, args []string) error {
	if _, err := verifyModes().lookup("verify", w.verify); err != nil {
		return fmt.Errorf("%w\n%s", err, verifyAdvice)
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

// verifyAdvice is for users of the reference, whose --verify takes no value.
const verifyAdvice = "To check a program without running it, use `hkc check FILE`."

func (w *watch) isPassList(list string) bool {
	compiler, err := w.compiler()
	if err == nil {
		first, _, _ := strings.Cut(list, ",")
		_, err = compiler.Registry.Lookup(first)
	}
	return err == nil
}

// A stage takes a loaded unit through its job. [driver.Job.Run] is the plain one.
type stage func(job driver.Job, unit *driver.Unit) error

// compile reads a planned job's file and takes it through the passes, showing
// what the flags ask for. If through is nil, it uses [driver.Job.Run]. The unit is nil if loading failed.
func (w *watch) compile(compiler driver.Compiler, job driver.Job, through stage) (*driver.Unit, error) {
	var err error
	if job.Runner, err = w.runner(compiler, job.Plan); err != nil {
		return nil, err
	}
	job.Lazy = job.Lazy && job.Runner.Observers == nil && !w.timePasses
	if err := w.read(&job); err != nil {
		return nil, err
	}
	if w.cache != nil {
		unit, err := job.CompileCached(w.ctx, w.cache)
		return unit, w.investigate(job, err)
	}
	start := time.Now()
	unit, err := job.Load()
	if err != nil {
		return nil, err
	}
	times := &trace.Times{Load: time.Since(start)}
	if w.timePasses {
		job.Runner.Observers = append(job.Runner.Observers, times.Observe)
	}
	if through != nil {
		err = through(job, unit)
	} else {
		err = job.Run(w.ctx, unit)
	}
	if err != nil {
		return unit, w.investigate(job, err)
	}
	if w.timePasses {
		_, err = io.WriteString(w.Stderr, times.String())
	}
	return unit, err
}

func (w *watch) runner(compiler driver.Compiler, plan *registry.Plan) (registry.Runner, error) {
	verify, err := verifyModes().lookup("verify", w.verify)
	runner := registry.Runner{Verify: verify, Remarks: w.remarks != nil, Timed: w.timePasses}
	if err != nil {
		return runner, err
	}
	for _, name := range slices.Concat(w.dumpAfter, w.remarks) {
		if name == "all" {
			continue
		}
		if pass, err := compiler.Registry.Lookup(name); err != nil {
			return runner, asUsage(err)
		} else if !plan.Runs(pass) {
			return runner, usagef("pass %s has nothing to show, since it is not among those that run", name)
		}
	}
	if w.dumpAfter != nil {
		runner.Observers = append(runner.Observers, trace.DumpAfter(w.Stderr, w.dumpAfter, w.function))
	}
	if w.printChanged {
		runner.Observers = append(runner.Observers, trace.PrintChanged(w.Stderr, w.function, colour(w.Stderr)))
	}
	if w.remarks != nil {
		runner.Observers = append(runner.Observers, trace.Remarks(w.Stderr, func(p *registry.Pass) bool {
			return slices.Contains(w.remarks, "all") || slices.Contains(w.remarks, p.Name)
		}))
	}
	return runner, nil
}
