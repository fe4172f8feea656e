// Package validate is translation validation: it finds the pass that changes
// what a program does. It serves --check-semantics and golden cases.
//
// It evaluates the input once against a real host, recording every answer. After
// each pass that changes the IR it evaluates again, against the recording, so no
// side effect happens twice. The first run to differ names its pass. Last of all
// the VM gets the same test, and so does the machine code if the passes give any.
//
// Text in lir or mach is only audited, and nothing below mir is run for any IR text.
//
// It also has the runner audit the passes, so that a wrong .On or a change that
// a pass doesn't report is named in the same way.
package validate

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/hkc/hkc/internal/driver"
	"github.com/hkc/hkc/internal/engine/jit"
	"github.com/hkc/hkc/internal/engine/tiered"
	"github.com/hkc/hkc/internal/runtime/host"
	"github.com/hkc/hkc/internal/runtime/library"
	"github.com/hkc/hkc/registry"
	"github.com/hkc/hkc/workbench/internal/trace"
)

// A later run is endless if it takes this many times the steps of the first,
// and this many more. One node of the syntax tree may become many instructions.
const (
	stepFactor    = 30
	stepMargin    = 100_000
	lowStepFactor = 5 // for each instruction of mir, in lir

	timePerStep = 100 * time.Microsecond
	timeMargin  = 30 * time.Second
)

// ErrEndless says that the input itself ran past [Options.MaxSteps].
var ErrEndless = errors.New("the program does not end within the step limit")

// Options describe the first run.
type Options struct {
	Host     library.Host
	Args     []string
	MaxSteps int64 // zero for no limit
	Colour   bool
	Owned    bool // as in [driver.Process]
}

// Check takes a loaded unit through its job, and returns the outcome that every
// stage agreed on. If one doesn't, the error is a [*Divergence].
func Check(ctx context.Context, job driver.Job, unit *driver.Unit, options Options, observers ...registry.Observer) (Outcome, error) {
	c := &checker{ctx: ctx, env: unit.Env, Options: options}
	job.Runner.Verify = registry.VerifyEach // the evaluators trust their input
	job.Runner.Audit, job.Lazy = true, false
	if input := driver.TextIR(job.Name); driver.IsLow(input) {
		return Outcome{}, audited(job.Run(ctx, unit, observers...))
	} else if input != nil {
		c.fromText = true
	}
	err := job.Run(ctx, unit, append(observers, c.first, trace.Changes(c.afterPass))...)
	if err != nil || unit.MIR() == nil || c.writeFailed {
		return c.want, audited(err)
	}
	if err := c.compareEngine("the VM", driver.Execute, unit); err != nil || !unit.HasMachineCode() {
		return c.want, err
	}
	return c.want, c.compareEngine("the machine code", driver.Tiered(tiered.Never), unit)
}

// compareEngine runs the finished program. An engine counts no steps, so its limit is in time.
func (c *checker) compareEngine(name string, engine driver.Engine, unit *driver.Unit) error {
	refused := false
	got, err := c.replay(func(ctx context.Context, unit *driver.Unit, p driver.Process) (driver.Result, error) {
		ctx, cancel := context.WithTimeout(ctx, timeMargin+time.Duration(c.want.Steps)*timePerStep)
		defer cancel()
		result, err := engine(ctx, unit, p)
		if refused = errors.Is(err, jit.ErrRefused); errors.Is(err, context.DeadlineExceeded) {
			return driver.Result{}, errors.New("it does not end")
		}
		return result, err
	}, unit, 0)
	if err == nil && !refused && !got.agrees(c.want) {
		err = &Divergence{Engine: name, Want: c.want, Got: got}
	}
	return err
}

// audited turns a pass's false report into a divergence.
func audited(err error) error {
	if misreport, ok := errors.AsType[*registry.Misreport](err); ok {
		return misreported(misreport)
	}
	return err
}

type checker struct {
	Options
	ctx context.Context
	env map[string]string

	host        tapped
	recording   *host.Recording
	want        Outcome
	fromText    bool // the input is IR text, which is not trusted with raw memory
	writeFailed bool // a write of the first run failed, which no replay can repeat
}

func (c *checker) first(e *registry.Event) (err error) {
	if e.Pass != nil {
		return nil
	}
	c.host = tapped{nil, &capture{to: c.Host.Stdout(), limit: MaxOutput}, &capture{to: c.Host.Stderr(), limit: MaxOutput}}
	c.host.Host, c.recording = host.Record(c.Host)
	c.want, err = c.run(driver.Evaluate, &driver.Unit{Program: e.Program, Env: c.env}, c.host, c.MaxSteps)
	c.writeFailed = c.host.stdout.failed || c.host.stderr.failed
	if err == nil && c.MaxSteps > 0 && c.want.OutOfSteps() {
		return ErrEndless
	}
	return err
}

func (c *checker) afterPass(e *registry.Event, change trace.Change) error {
	low, maxSteps := driver.IsLow(e.Program.IR()), c.want.Steps*stepFactor+stepMargin
	if low {
		maxSteps *= lowStepFactor
	}
	if !e.Changed || c.writeFailed || low && c.fromText {
		return nil
	}
	unit := &driver.Unit{Program: e.Program, Env: c.env}
	got, err := c.replay(driver.Evaluate, unit, maxSteps)
	if err != nil {
		return err
	}
	if !got.agrees(c.want) {
		return &Divergence{Pass: e.Pass, Change: change, Want: c.want, Got: got}
	}
	return nil
}

// replay runs against the recording. An engine that gives up, as it does on a
// false type in the IR, is one more way to differ.
func (c *checker) replay(engine driver.Engine, unit *driver.Unit, maxSteps int64) (Outcome, error) {
	host, missed := c.recording.Replay(nil, nil)
	got, err := c.run(engine, unit, tapped{host, c.host.stdout.like(), c.host.stderr.like()}, maxSteps)
	got.Missed = missed()
	if err != nil && c.ctx.Err() == nil {
		got.Message, err = "the IR cannot be run: "+err.Error(), nil
	}
	return got, err
}

func (c *checker) run(engine driver.Engine, unit *driver.Unit, host tapped, maxSteps int64) (Outcome, error) {
	result, err := engine(c.ctx, unit, driver.Process{Host: host, Args: c.Args, MaxSteps: maxSteps, Owned: c.Owned})
	o := Outcome{
		Stdout: host.stdout.text.String(), Stderr: host.stderr.text.String(),
		Code: result.Code, Steps: result.Steps,
	}
	if result.Error != nil {
		o.Message, o.Position, o.Report = result.Error.Message, result.Position().String(), result.Report(c.Colour)
		o.Trace = stackTrace(result)
	}
	return o, err
}

// stackTrace returns the lines of an error's report that list its calls.
func stackTrace(result driver.Result) string {
	report := result.Report(false)
	_, afterMessage, _ := strings.Cut(report, result.Error.Message)
	if start := strings.Index(afterMessage, "\n  at "); start >= 0 {
		return afterMessage[start+1:]
	}
	return ""
}
