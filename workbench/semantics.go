package workbench

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/registry"
	"github.com/hkc/hkc/workbench/internal/trace"
)

// A later run is endless if it takes this many times the steps of the first,
// and this many more. One node of a syntax tree may become many instructions.
const (
	stepFactor    = 30
	stepMargin    = 100_000
	lowStepFactor = 5

	timePerStep = 100 * time.Microsecond
	timeMargin  = 30 * time.Second
)

// Check is [Job.Run] with translation validation, as --check-semantics does it. Its
// error names the first pass that changes what the program does.
//
// It evaluates the input once in the surroundings p. After each pass that changes the
// program it evaluates again, against a recording of that run, and last of all gives
// each backend the same test. It also has the runner audit the passes, so that a wrong
// .On, or a change that a pass doesn't report, is named in the same way.
//
// After a pass with [registry.Pass.ChangesBehaviour] it starts afresh. Only the last
// such program runs in p; those before it run in a sandbox.
func (j Job) Check(ctx context.Context, unit *Unit, p Process) error {
	_, err := j.validate(ctx, unit, p)
	return err
}

// A validation is the state of one check.
type validation struct {
	ctx     context.Context
	job     Job
	unit    *Unit
	process Process

	first      *recording       // nil until a program has been evaluated
	suspects   []*registry.Pass // those that have changed it since it last was
	passedOver []*irdefs.IR     // for lack of an evaluator

	lastIntended int          // see [Job.lastIntendedChange]
	intendedIn   *irdefs.IR   // what the latest pass that changed behaviour on purpose gave
	stdin        bytes.Buffer // what first runs have read
}

// outcome returns what every stage agreed on.
func (v *validation) outcome() outcome {
	if v.first == nil {
		return outcome{}
	}
	return v.first.want
}

// validate returns a [*divergence] for a stage that disagrees.
func (j Job) validate(ctx context.Context, unit *Unit, p Process, observers ...registry.Observer) (*validation, error) {
	j.Runner.Verify, j.Runner.Audit = registry.VerifyEach, true // the evaluators trust their input
	v := &validation{ctx: ctx, job: j, unit: unit, process: p, lastIntended: j.lastIntendedChange(ctx)}
	err := j.Run(ctx, unit, append(observers, v.atInput, trace.Changes(v.afterPass))...)
	if misreport, ok := errors.AsType[*registry.Misreport](err); ok {
		return v, misreported(misreport)
	} else if err != nil || v.first == nil || !v.first.repeatable() {
		return v, err
	}
	return v, v.compareBackends()
}

func (v *validation) atInput(e *registry.Event) error {
	if e.Pass != nil {
		return nil
	}
	return v.evaluate(e, trace.Change{})
}

func (v *validation) afterPass(e *registry.Event, change trace.Change) error {
	if !e.Changed {
		return nil
	}
	if v.suspects = append(v.suspects, e.Pass); e.Pass.ChangesBehaviour {
		v.first, v.intendedIn = nil, e.Pass.To
	}
	return v.evaluate(e, change)
}

// evaluate makes the first run, or compares another with it.
func (v *validation) evaluate(e *registry.Event, change trace.Change) (err error) {
	program := e.Program
	evaluator := v.job.Driver.evaluator(program.IR())
	switch {
	case evaluator.Run == nil:
		if !slices.Contains(v.passedOver, program.IR()) {
			v.passedOver = append(v.passedOver, program.IR())
		}
	case evaluator.Low && v.job.TextIR() != nil:
	case v.first == nil:
		v.first, err = record(v.ctx, evaluator.Run, v.unit.with(program), v.surroundings(e.Index))
		v.suspects = nil
	case v.first.repeatable():
		limit := v.limit()
		if evaluator.Low {
			limit.steps *= lowStepFactor
		}
		var got outcome
		if got, err = v.first.replay(v.ctx, evaluator.Run, v.unit.with(program), limit); err == nil && !got.agrees(v.first.want) {
			return &divergence{suspects: v.suspects, change: change, want: v.first.want, got: got}
		}
		v.suspects = nil
	}
	return err
}

func (v *validation) limit() limit {
	steps := v.first.want.steps
	return limit{steps*stepFactor + stepMargin, timeMargin + time.Duration(steps)*timePerStep + stepFactor*v.first.took}
}

// compareBackends runs the finished program on each backend that takes it, from the
// top IR down, but not above an intended change. They count no steps.
func (v *validation) compareBackends() error {
	irs := v.job.Driver.irs
	for _, ir := range irs[max(slices.Index(irs, v.intendedIn), 0):] {
		for _, b := range v.job.Driver.compiler.Backends {
			if b.Input != ir || v.unit.In(ir) == nil {
				continue
			}
			engine := b.Checked
			if engine == nil {
				engine = b.Run
			}
			got, err := v.first.replay(v.ctx, engine, v.unit, limit{time: v.limit().time})
			if errors.Is(err, ErrUnavailable) {
				continue
			} else if err != nil {
				return err
			} else if !got.agrees(v.first.want) {
				d := &divergence{engine: b.title(), want: v.first.want, got: got}
				if v.job.Driver.evaluator(ir).Run == nil {
					d.suspects = v.suspects
				}
				return d
			}
		}
	}
	return nil
}
