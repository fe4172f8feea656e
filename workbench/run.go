package workbench

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hkc/hkc/internal/driver"
	"github.com/hkc/hkc/internal/runtime/host"
	"github.com/hkc/hkc/internal/runtime/library"
	"github.com/hkc/hkc/internal/util/spell"
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/workbench/internal/validate"
)

const runHelp = `FILE is Hakorune source, "-" for standard input, or IR text (.ast, .step, .join, .mir;
for --emit, also .lir and .mach).
The exit code is the program's; 1 for an error in it, 2 for a wrong command line or
configuration, and 70 for a fault in hkc or in a pass.`

type runCommand struct {
	*watch
	backend        string
	backendIsNamed func() bool
	emit           string
	output         string
	mirJSONFile    string
	checkSemantics bool
	noCache        bool
}

func backends() (all choices[driver.Backend]) {
	for _, b := range driver.Backends() {
		all = append(all, choice[driver.Backend]{b.Name, b.Doc, b})
	}
	return all
}

func (s *session) runCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "run [flags] FILE [-- ARGS]",
		Short: "Compile a program and run it; the same as `hkc FILE`",
		Long:  "Compile a program and run it.\n\n" + runHelp,
		Example: `  hkc prog.hako -- one two                  run with two arguments
  hkc --pipeline structured prog.hako       use another built-in pipeline
  hkc --config my.toml prog.hako            use pipelines of your own
  hkc --emit mir prog.hako                  print the optimised IR
  hkc --print-changed --func main p.hako    see what each pass does
  hkc --passes cse,dce --emit mir f.mir     run two passes on IR text
  hkc --check-semantics prog.hako           name the pass that miscompiles`,
		Args: s.fileAndArgs,
	}
	r, flags := &runCommand{watch: s.watch(command)}, command.Flags()
	command.RunE = func(_ *cobra.Command, args []string) error { return r.run(args[0]) }
	flags.StringVar(&r.backend, "backend", driver.DefaultBackend().Name, "run on this `ENGINE`: "+backends().String())
	r.backendIsNamed = func() bool { return flags.Changed("backend") }
	flags.StringVar(&r.emit, "emit", "", "print a `FORM` instead of running: "+emitters().String())
	flags.StringVarP(&r.output, "output", "o", "", "write what --emit prints to `FILE`")
	flags.BoolVar(&r.checkSemantics, "check-semantics", false, "run the IR after each pass, and name the first that changes its behaviour")
	flags.BoolVar(&r.noCache, "no-cache", false, "neither read nor write the cache of compiled programs")
	flags.StringVar(&r.mirJSONFile, "emit-mir-json", "", "write MIR JSON to `FILE`; the reference's spelling of --emit mir-json -o")
	flags.Bool("dev", false, "ignored; the reference's scripts pass it")
	complete(command, "backend", backends().complete)
	complete(command, "emit", emitters().complete)
	return command
}

// fileAndArgs accepts one file, and keeps what follows `--` for the program.
func (s *session) fileAndArgs(command *cobra.Command, args []string) error {
	if dash := command.ArgsLenAtDash(); dash >= 0 {
		args, s.programArgs = args[:dash], args[dash:]
	}
	if len(args) == 0 {
		return errors.New("no FILE is given")
	}
	if _, err := os.Stat(args[0]); err != nil && !command.HasParent() {
		var names []string
		for _, other := range command.Commands() {
			names = append(names, other.Name())
		}
		if near := spell.Nearest(args[0], names); near != "" {
			return fmt.Errorf("%q is neither a file nor a command; did you mean %q?", args[0], near)
		}
	}
	if len(args) > 1 {
		return fmt.Errorf("%q follows the file; put a program's arguments after --", args[1])
	}
	return nil
}

func (r *runCommand) run(file string) error {
	if r.mirJSONFile != "" {
		return r.emitMIRJSON(file)
	}
	backend, err := backends().lookup("backend", r.backend)
	if !r.backendIsNamed() {
		backend = driver.DefaultBackend()
	}
	compiles := backend.Input != nil
	switch {
	case err != nil && strings.HasPrefix(r.backend, "llvm"): // the reference's way to machine code
		return usagef("hkc has no --backend %s; to make a native executable, use `hkc build FILE`", r.backend)
	case err != nil:
		return err
	case !compiles && (r.emit != "" || r.checkSemantics):
		return usagef("--backend %s runs no pass, so it goes with neither --emit nor --check-semantics", backend.Name)
	case r.emit != "":
		return r.print(file)
	case r.output != "":
		return usagef("-o goes with --emit; `hkc build -o` makes an executable")
	}

	if !compiles && r.pipeline == "" && r.passes == nil {
		r.passes = []string{} // there is no pipeline to check
	}
	if backend, err = backend.For(file); err != nil {
		return asUsage(err)
	}
	plan := planner(backend.Job)
	if r.checkSemantics {
		plan = asFarAsItGoes(backend)
	}
	compiler, job, err := r.planWith(file, driver.Choice{}, plan)
	if err != nil {
		return err
	}
	host := host.New(r.Stdin, r.Stdout, r.Stderr)
	if r.checkSemantics {
		return r.runChecked(compiler, job, host)
	}
	if !compiles {
		job.Plan = job.Plan.Empty()
	}
	if r.cache = r.cacheFor(job); r.cache != nil {
		defer r.cache.Close()
	}
	unit, err := r.compile(compiler, job, nil)
	if err != nil {
		return err
	}
	r.tuneForRunning()
	result, err := backend.Engine(r.ctx, unit, driver.Process{Host: host, Args: r.programArgs, Owned: r.OwnsProcess})
	if err != nil {
		return r.investigate(unit.Job, err)
	}
	r.finish(result.Code, result.Report(colour(r.Stderr)))
	return nil
}

// asFarAsItGoes plans for a backend, but accepts a pipeline that stops short of mir,
// since an evaluator can run any IR.
func asFarAsItGoes(backend driver.Backend) planner {
	return func(c driver.Compiler, file string, choice driver.Choice) (driver.Job, error) {
		job, err := c.Job(file, choice)
		if err == nil && (job.Plan.To == mir.IR || driver.IsLow(job.Plan.To)) {
			job, err = backend.Job(c, file, choice)
		}
		return job, err
	}
}

// runChecked is `hkc --check-semantics`. Only the first run uses the real host;
// the runs after each pass replay a recording of it.
func (r *runCommand) runChecked(compiler driver.Compiler, job driver.Job, host library.Host) error {
	var outcome validate.Outcome
	_, err := r.compile(compiler, job, r.checking(host, &outcome))
	if err == nil {
		r.finish(outcome.Code, outcome.Report)
	}
	return err
}

func (r *runCommand) checking(host library.Host, outcome *validate.Outcome) stage {
	return func(job driver.Job, unit *driver.Unit) (err error) {
		r.tuneForRunning()
		options := validate.Options{Host: host, Args: r.programArgs, Colour: colour(r.Stderr), Owned: r.OwnsProcess}
		*outcome, err = validate.Check(r.ctx, job, unit, options)
		return err
	}
}

func (r *runCommand) finish(code int, report string) {
	r.status = code
	if report != "" {
		_, _ = io.WriteString(r.Stderr, report) // the code already tells of a failure
	}
}
