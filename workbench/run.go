package workbench

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hkc/hkc/internal/runtime/process"

	"github.com/hkc/hkc/internal/util/spell"
	"github.com/hkc/hkc/irdefs"
)

func (s *Session) runHelp() string {
	return `FILE is $LANGUAGE source, "-" for standard input, or IR text (.` + strings.Join(s.sourceExtensions()[1:], ", .") + `).
If it begins with "#!", all that follows it is the program's arguments, without "--".
The exit code is the program's; 1 for an error in it, 2 for a wrong command line or
configuration, and 70 for a fault in $NAME or in a pass.`
}

type runCommand struct {
	*Session
	flags          *Flags
	backend        string
	backendIsNamed func() bool
	emit           string
	output         string
	checkSemantics bool
}

func (s *Session) backends() (all choices[Backend]) {
	for _, b := range s.compiler.Backends {
		all = append(all, choice[Backend]{b.Name, b.Doc, b})
	}
	return all
}

func (s *Session) runCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "run [flags] FILE [-- ARGS]",
		Short: "Compile a program and run it; the same as `$NAME FILE`",
		Long:  "Compile a program and run it.\n\n" + s.runHelp(),
		Example: `  $NAME prog$EXT -- one two           run with two arguments
  $NAME --config my.toml prog$EXT     use pipelines of your own
  $NAME --print-changed prog$EXT      see what each pass does
  $NAME --check-semantics prog$EXT    name the pass that miscompiles`,
		Args: s.fileAndArgs,
	}
	r, flags := &runCommand{Session: s, flags: s.Flags(command)}, command.Flags()
	command.RunE = func(_ *cobra.Command, args []string) error { return r.run(args[0]) }
	if backends := s.backends(); backends != nil {
		flags.StringVar(&r.backend, "backend", backends[0].name, "run on this `ENGINE`: "+backends.String())
		complete(command, "backend", backends.complete)
	}
	r.backendIsNamed = func() bool { return flags.Changed("backend") }
	emitters := s.emitters()
	flags.StringVar(&r.emit, "emit", "", "print a `FORM` instead of running: "+emitters.String())
	flags.StringVarP(&r.output, "output", "o", "", "write what --emit prints to `FILE`")
	flags.BoolVar(&r.checkSemantics, "check-semantics", false, "run the IR after each pass, and name the first that changes its behaviour")
	complete(command, "emit", emitters.complete)
	return command
}

// fileAndArgs accepts one file, and keeps what follows `--` for the program.
func (s *Session) fileAndArgs(command *cobra.Command, args []string) error {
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

func (r *runCommand) run(file string) (err error) {
	backend := r.compiler.defaultBackend()
	if r.backendIsNamed() {
		if backend, err = r.backends().lookup("backend", r.backend); err != nil {
			return err
		}
	}
	compiles := backend.Input != nil || r.compiler.Backends == nil
	switch selection := r.flags.selection; {
	case !compiles && (r.emit != "" || r.checkSemantics):
		return Usagef("--backend %s runs no pass, so it goes with neither --emit nor --check-semantics", backend.Name)
	case r.emit != "":
		return r.print(file)
	case r.output != "":
		return Usagef("-o goes with --emit")
	case !compiles && selection.pipeline == "" && selection.passes == nil:
		selection.passes = []string{} // there is no pipeline to check
	}
	if r.checkSemantics {
		return r.runChecked(backend, file)
	}
	if r.ownsProcess {
		process.KeepListening()
	}
	job, err := r.flags.selection.plan(file, Choice{}, backend.job)
	if err != nil {
		return err
	}
	if !compiles {
		job.Plan = job.Plan.Empty()
	}
	unit, err := r.flags.compileFor(backend, job)
	if err != nil {
		return err
	}
	r.TuneForRunning()
	engine := backend.Run
	if !r.backendIsNamed() {
		engine = r.compiler.defaultEngine()
	}
	result, err := engine.run(r.ctx, unit, r.Process())
	if err != nil {
		return r.flags.selection.investigate(unit.Job, err, false)
	}
	if result.Failure != nil {
		r.finish(result.Code, result.Failure.Report)
	} else {
		r.finish(result.Code, "")
	}
	return nil
}

// Process returns the real surroundings, for a command that runs a program.
func (s *Session) Process() Process {
	return Process{
		Args: s.programArgs, Stdin: s.Stdin, Stdout: s.stdout, Stderr: s.Stderr,
		Terminal: isTerminal(s.stdout), Colour: colour(s.Stderr), Owned: s.ownsProcess,
	}
}

// asFarAsItGoes plans for a backend, but accepts a pipeline that stops short of any,
// since evaluators can run it.
func asFarAsItGoes(backend Backend) planner {
	return func(d *Driver, file string, choice Choice) (Job, error) {
		job, err := d.Job(file, choice)
		if err == nil && slices.ContainsFunc(d.compiler.Backends, func(b Backend) bool { return b.Input == job.Plan.To }) ||
			err == nil && d.inPostlude(job.Plan.To) {
			return backend.job(d, file, choice)
		}
		return job, err
	}
}

// runChecked is --check-semantics. The user sees the first run.
func (r *runCommand) runChecked(backend Backend, file string) error {
	job, err := r.flags.selection.plan(file, Choice{}, asFarAsItGoes(backend))
	if err != nil {
		return err
	}
	_, outcome, err := r.compileChecked(job, r.Process())
	if err == nil {
		r.finish(outcome.code, outcome.report)
	}
	return err
}

// compileChecked is [Flags.Compile] with translation validation.
func (r *runCommand) compileChecked(job Job, p Process) (*Unit, outcome, error) {
	if err := cmp.Or(r.needEvaluator("--check-semantics"), asUsage(job.Driver.Runnable(job.Name))); err != nil {
		return nil, outcome{}, err
	}
	if err := r.flags.prepare(&job); err != nil {
		return nil, outcome{}, err
	}
	var agreed outcome
	unit, err := r.flags.compile(job, func(job Job, unit *Unit) error {
		r.TuneForRunning()
		v, err := job.validate(r.ctx, unit, p)
		r.notePassedOver(v.passedOver)
		agreed = v.outcome()
		return err
	})
	return unit, agreed, err
}

func (s *Session) needEvaluator(what string) error {
	if s.compiler.Evaluators == nil {
		return Usagef("%s needs an evaluator, and no IR of %s has one", what, s.compiler.Name)
	}
	return nil
}

func (s *Session) notePassedOver(irs []*irdefs.IR) {
	for _, ir := range irs {
		s.notef("%s has no evaluator, so the program was not run in that IR", ir.Name)
	}
}

func (r *runCommand) finish(code int, report string) {
	r.status = code
	if report != "" {
		_, _ = io.WriteString(r.Stderr, report) // the code already tells of a failure
	}
}
