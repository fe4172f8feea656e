package workbench

import (
	"cmp"
	"context"
	"errors"
	"io"
	"strings"

	"github.com/hkc/hkc/internal/diag"
	"github.com/hkc/hkc/internal/util/crash"
	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/source"
)

// An Engine runs a unit, and leaves it as it was. It stops soon after the context
// ends, and returns that context's error. An error in the program is no error of
// the engine, but part of its result.
type Engine func(context.Context, *Unit, Process) (Result, error)

// ErrUnavailable, as or within an engine's error, says that it has run nothing, and
// that another should be used.
var ErrUnavailable = errors.New("the engine cannot run this program here")

// An Evaluator is a plain engine for one IR, which defines what its programs mean.
// It should count steps, so that a pass that makes a loop endless is found quickly.
type Evaluator struct {
	IR  *irdefs.IR
	Run Engine

	// Low marks an IR of raw loads and stores. Nothing proves that they are safe in
	// IR text, so what is read from such text is never run in this IR. A run may
	// take five times the usual steps.
	Low bool
}

// A Backend is an engine that --backend can name.
type Backend struct {
	Name, Doc string

	// Input is the IR that the passes must give. If it is nil, no pass runs, and
	// the engine takes the file as it is written.
	Input *irdefs.IR
	Run   Engine

	// The rest is optional.

	// Plan takes the place of [Driver.Job], and must set [Choice.To] itself.
	Plan func(d *Driver, file string, choice Choice) (Job, error)
	// Compile takes the place of [Job.Compile] when nothing watches the passes. It
	// may use a cache, or leave passes for Run to do.
	Compile func(context.Context, Job) (*Unit, error)

	// Checked takes the place of Run when semantics are checked.
	Checked Engine
	// Title names the backend in a sentence, such as "the VM".
	Title string
}

func (b Backend) title() string { return cmp.Or(b.Title, "backend "+b.Name) }

func (b Backend) job(d *Driver, file string, choice Choice) (Job, error) {
	if err := d.Runnable(file); err != nil {
		return Job{}, err
	} else if b.Plan != nil {
		return b.Plan(d, file, choice)
	}
	choice.To = b.Input
	return d.Job(file, choice)
}

// defaultBackend returns the first backend, or else one that evaluates the last IR.
func (c *Compiler) defaultBackend() Backend {
	if c.Backends != nil {
		return c.Backends[0]
	}
	return Backend{Run: func(ctx context.Context, unit *Unit, p Process) (Result, error) {
		ir := unit.Program.IR()
		if evaluate := unit.Job.Driver.evaluator(ir).Run; evaluate != nil {
			return evaluate(ctx, unit, p)
		}
		return Result{}, Usagef("the program cannot be run, since %s has no evaluator; --emit prints it", ir.Name)
	}}
}

// defaultEngine runs a unit on the default backend, or if that is unavailable, on the
// next that takes it.
func (c *Compiler) defaultEngine() Engine {
	return func(ctx context.Context, unit *Unit, p Process) (Result, error) {
		result, err := c.defaultBackend().Run(ctx, unit, p)
		for i := 1; i < len(c.Backends) && errors.Is(err, ErrUnavailable); i++ {
			if b := c.Backends[i]; unit.In(b.Input) != nil {
				result, err = b.Run(ctx, unit, p)
			}
		}
		return result, err
	}
}

// A Process is the surroundings of one run. An engine gets no nil stream.
type Process struct {
	Args           []string
	Stdin          io.Reader
	Stdout, Stderr io.Writer

	// MaxSteps, if not zero, is where an evaluator must stop with [Failure.OutOfSteps].
	MaxSteps int64

	// Sandboxed says that the run must change nothing outside, and do the same each
	// time. Relative file names then start at Dir.
	Sandboxed bool
	Dir       string

	// Terminal says that someone reads Stdout as it is written, and Colour that a
	// report may be painted.
	Terminal, Colour bool

	// Owned says that the OS process exists only for this run, which may therefore
	// handle signals and end it.
	Owned bool

	tape *tape // see [Ask]
}

// A Result is how a run ended.
type Result struct {
	Code    int
	Failure *Failure // an error that the program did not catch
	Steps   int64    // in any unit of about one node or instruction
}

// A Failure is an error in a running program. Passes must keep its message, its
// position and its trace.
type Failure struct {
	Message string
	Pos     source.Pos
	Trace   string // the calls that it left, one a line

	// Report is all of that as a user sees it. The default is the message under its
	// source line.
	Report string

	// Overflow says that the stack ran out, which passes may make happen at another
	// depth. OutOfSteps says that the run reached [Process.MaxSteps].
	Overflow, OutOfSteps bool
}

// run calls an engine, and fills in the defaults on both sides.
func (e Engine) run(ctx context.Context, unit *Unit, p Process) (result Result, err error) {
	defer crash.Guard(&err)
	p.Stdin = cmp.Or(p.Stdin, io.Reader(strings.NewReader("")))
	p.Stdout, p.Stderr = cmp.Or(p.Stdout, io.Discard), cmp.Or(p.Stderr, io.Discard)
	result, err = e(ctx, unit, p)
	if f := result.Failure; f != nil && f.Report == "" {
		var report strings.Builder
		_ = diag.Write(&report, source.Diagnostics{unit.Program.Sources().Errorf(f.Pos, "%s", f.Message)}, p.Colour) // it cannot fail
		f.Report, result.Code = report.String()+f.Trace, cmp.Or(result.Code, exitError)
	}
	return result, err
}
