package registry

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"time"

	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/source"
)

// parallelSize is the size of source, in bytes, from which starting goroutines
// for each pass pays.
const parallelSize = 16 << 10

// Verify says when the checker runs.
type Verify uint8

// The choices. The default is the zero value.
const (
	VerifyEach Verify = iota // on the input and after every pass
	VerifyEnds               // on the input and the output
	VerifyOff                // only for [Request.Needs]
)

// A Runner carries out plans. The zero Runner checks after every pass.
type Runner struct {
	Verify Verify

	// Audit also runs the passes that would be skipped, and compares the text of
	// the program before and after each pass with what the pass reported. It is
	// slow, and it changes no result.
	Audit bool

	// Remarks and Timed ask for those parts of an [Event].
	Remarks, Timed bool

	// Workers is how many functions a pass may work on at once. Zero chooses by
	// the size of the program. The result doesn't depend on it.
	Workers int

	// Observers see the input, and the program after each pass.
	Observers []Observer

	// Warn, if not nil, asks for the warnings of the passes. It gets them at the end of a
	// run that has some and succeeds. After an error they are among its diagnostics.
	Warn func(source.Diagnostics)
}

// An Observer watches a run. An error ends the run, which returns it.
type Observer func(*Event) error

// An Event is the state of a run between two passes.
type Event struct {
	// Index counts the passes run so far. At zero Pass is nil, and Program is
	// the input.
	Index   int
	Pass    *Pass
	Options Options

	// Occurrence is as in [Step]; see [Event.Name].
	Occurrence int

	// Round counts from one in the innermost repeated group; it is zero outside.
	Round int

	// Program is valid during the call only, since the next pass rewrites it.
	Program irdefs.Program
	InForce []*irdefs.Invariant

	// Changed is what the pass reported.
	Changed bool
	Remarks []Remark

	PassTime, CheckTime time.Duration

	perFunc bool  // whether the pass had the functions one by one
	visited []int // if so, it had no others than these, which are in order
}

// Skipped reports whether the pass was kept from a function, given by its index. That function
// is then as it was, whatever the pass reported. Like Program, it is valid during the call only.
func (e *Event) Skipped(function int) bool {
	_, visited := slices.BinarySearch(e.visited, function)
	return e.perFunc && !visited
}

// Run takes a program through a plan, using the program up. The error is a
// [source.Diagnostics] from a pass, an [*InputError], a [*Fault], a [*Misreport], a
// [*rules.Error] for rules that undo each other, the context's or an observer's.
func (r Runner) Run(ctx context.Context, plan *Plan, program irdefs.Program) (irdefs.Program, error) {
	if program.IR() != plan.From {
		return nil, fmt.Errorf("the plan takes %s, but the program is in %s", plan.From.Name, program.IR().Name)
	}
	inForce, withPrelude := plan.beforePrelude(), plan.needsPrelude(program)
	if !withPrelude {
		plan = plan.resume(program)
		inForce = plan.Assumes
	}
	if r.Workers <= 0 {
		r.Workers = workersFor(program)
	}
	x := &execution{Runner: r, ctx: ctx, program: program, inForce: inForce, workers: make([]worker, r.Workers)}
	x.changes.update(program, func(irdefs.Func) bool { return true })
	if err := x.start(); err != nil {
		return nil, err
	}
	if withPrelude {
		if err := x.runPrelude(plan); err != nil {
			return nil, err
		}
	}
	return x.finish(plan)
}

// finish runs the steps of a plan, and checks the output if no pass was checked.
func (x *execution) finish(plan *Plan) (irdefs.Program, error) {
	if err := x.runAll(plan.Steps); err != nil {
		return nil, err
	}
	if x.Verify == VerifyEnds || x.Verify == VerifyOff && len(plan.needs) > 0 {
		if fault := x.checkAll(Step{}); fault != nil {
			return nil, fault
		}
	}
	if x.diagnostics != nil {
		x.Warn(x.diagnostics.Sorted())
	}
	return x.program, x.ctx.Err()
}

// runAll runs steps that are in no group.
func (x *execution) runAll(steps []Step) error {
	x.files = x.program.Sources()
	if _, err := x.runSteps(steps, 0); err != nil {
		return err
	}
	return x.publishHeld()
}

func workersFor(p irdefs.Program) int {
	size := 0
	for _, file := range p.Sources().Files() {
		size += len(file.Text)
	}
	if size < parallelSize {
		return 1
	}
	return runtime.GOMAXPROCS(0)
}

// An execution is the state of one call of [Runner.Run].
type execution struct {
	Runner
	ctx     context.Context
	program irdefs.Program
	inForce []*irdefs.Invariant
	index   int
	workers []worker
	changes changeTracker
	auditor auditor

	files       *source.Set
	diagnostics source.Diagnostics

	// The event of the last pass is held until the next begins, because a group that
	// ends there may add a remark. That names the passes that have changed the program.
	held     *Event
	changers []*Pass

	pending []stage // for the next sweep of a run that nobody watches
	indexes []int   // scratch space

	checks  *irdefs.Checks
	checked []*irdefs.Invariant // what checks was made from
}

// start checks the input, and shows it to the observers.
func (x *execution) start() error {
	event := &Event{}
	if x.Verify != VerifyOff {
		start := x.now()
		if err := x.checkInput(); err != nil {
			return err
		}
		event.CheckTime = x.now().Sub(start)
	}
	if x.Audit {
		x.auditor.last = listingOf(x.program)
	}
	return x.publish(event)
}

func (x *execution) checkInput() error {
	fault := x.checkAll(Step{})
	if fault == nil {
		return nil
	} else if fault.Panic != nil {
		return fault
	}
	return &InputError{fault.Violations}
}

// runSteps runs steps and reports whether any changed the program.
func (x *execution) runSteps(steps []Step, round int) (changed bool, err error) {
	if !x.watched() {
		return x.runFused(steps)
	}
	for _, step := range steps {
		var did bool
		if step.Pass != nil {
			did, err = x.runPass(step, round)
		} else {
			did, err = x.repeat(step)
		}
		if err != nil {
			return false, err
		}
		changed = changed || did
	}
	return changed, nil
}

// begin moves on to a pass, and returns its stage.
func (x *execution) begin(step Step) stage {
	x.index++
	t := stage{Step: step, index: x.index, filter: x.changes.begin(step, x.inForce)}
	t.time, x.inForce = x.changes.now, step.Pass.after(x.inForce)
	if x.Verify == VerifyEach {
		t.checks = x.currentChecks()
	}
	return t
}

func (x *execution) runPass(step Step, round int) (changed bool, err error) {
	if err := x.publishHeld(); err != nil {
		return false, err
	}
	t := x.begin(step)
	c := &Context{options: step.Options, index: x.index, workers: x.Workers, wantRemarks: x.Remarks}
	event := &Event{Index: x.index, Pass: step.Pass, Options: step.Options, Occurrence: step.Occurrence, Round: round}
	var fault *Fault
	var skipped []int
	if step.Pass.PerFunc() {
		skipped, fault = x.runEachFunc(c, event, &t)
	} else {
		skipped, fault = x.runOrSkipModule(c, event, &t)
	}
	if fault != nil {
		fault.Pass, fault.Options, fault.Occurrence, fault.Index = step.Pass, step.Options, step.Occurrence, x.index
	}
	if err := x.conclude(c, fault); err != nil {
		return false, err
	}
	if x.Audit && x.ctx.Err() == nil {
		if err := x.audit(event, &t.filter, skipped); err != nil {
			return false, err
		}
	}
	if event.Remarks = c.remarks; x.watched() {
		if x.held = event; event.Changed {
			x.changers = append(x.changers, step.Pass)
		}
	}
	return event.Changed, x.ctx.Err()
}

func (x *execution) publishHeld() error {
	event := x.held
	if x.held = nil; event == nil {
		return x.ctx.Err()
	}
	return x.publish(event)
}

// cause returns the fault, unless it stands for an error in the user's rules.
func (f *Fault) cause() error {
	if f.Panic != nil && f.Panic.ofRules != nil {
		return f.Panic.ofRules
	}
	return f
}

// runOrSkipModule runs a pass over the whole program, unless its filter selects
// no function.
func (x *execution) runOrSkipModule(c *Context, event *Event, t *stage) (skipped []int, fault *Fault) {
	selected := t.filter.anyForm()
	panicked := protect(func() {
		for i := 0; i < len(x.changes.funcs) && !selected; i++ {
			selected = t.filter.selects(&x.changes.funcs[i], &x.workers[0].formFinder)
		}
	})
	if panicked != nil {
		return nil, &Fault{Panic: panicked}
	} else if selected {
		return nil, x.runModule(c, event, t.Step)
	}
	return x.runEachFunc(c, event, t) // this only checks what the pass establishes
}

func (x *execution) runModule(c *Context, event *Event, step Step) *Fault {
	pass, start := step.Pass, x.now()
	panicked := protect(func() {
		if x.program, event.Changed = pass.Run.module(c, x.program); c.hasErrors() {
			return
		} else if x.program.IR() != pass.To {
			panic(fmt.Sprintf("it is declared to give %s, but gave %s", pass.To.Name, x.program.IR().Name))
		}
		x.changes.update(x.program, func(f irdefs.Func) bool { return event.Changed && (c.touched == nil || c.touched[f]) })
	})
	if panicked != nil {
		return &Fault{Panic: panicked}
	}
	event.PassTime = x.now().Sub(start)
	if x.Verify != VerifyEach || c.hasErrors() {
		return nil
	} else if !x.watched() {
		x.pending = append(x.pending, x.checkStage(step))
		return nil
	}
	fault := x.checkAll(step)
	event.CheckTime = x.now().Sub(start) - event.PassTime
	return fault
}

func (x *execution) publish(event *Event) error {
	if err := x.ctx.Err(); err != nil {
		return err // the pass may have been cut short
	}
	event.Program, event.InForce = x.program, x.inForce
	for _, observe := range x.Observers {
		if err := observe(event); err != nil {
			return err
		}
	}
	return nil
}

// now reads the clock only if someone wants the time.
func (x *execution) now() time.Time {
	if x.Timed {
		return time.Now()
	}
	return time.Time{}
}
