package workbench

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sort"
	"time"

	"github.com/hkc/hkc/internal/recipe"
	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/registry"
	"github.com/hkc/hkc/workbench/internal/trace"
)

// A bisection searches the passes that ran on a program for the first that changes what
// it does. It has two ways to try the program as it is after some of them:
//
//   - Completed: add only those later passes that the contracts require, and run the result
//     at full speed. Without any of the optional ones, that is the reference.
//   - Directly: run it as it is, on a backend for its IR or else on the evaluator.
//
// It searches in the first way, and confirms in the second, since a sound pass may merely
// expose a fault in a required one. Only if that finds nothing does it evaluate the source,
// and search in the second way. Evaluators are slow, so they get only so much time, unless
// some run has shown that there is a fault to find.
type bisection struct {
	ctx      context.Context
	job      Job
	assume   []string
	sandbox  Process
	patience time.Duration // with an evaluator

	steps    recipe.Steps // every run of a pass after the prelude
	changed  []bool
	required []bool
	keptFrom int // completion keeps every step from this one on: at first the postlude, which makes runs fast
	start    int // how many steps it takes to be past those that change behaviour on purpose

	reference *recording
	runs      int
	gaveUp    bool  // whether an evaluator ran out of patience
	err       error // the first failure to try anything; it ends the search
}

// A probe runs the program after some steps. Last, if not nil, stands in for the last of them.
type probe func(steps int, last *registry.Pass) outcome

// run returns nil if the program behaves as its source says.
func (b *bisection) run() (*divergence, error) {
	unit, err := b.listSteps()
	if err != nil {
		return nil, err
	}
	engine := b.job.Driver.compiler.defaultEngine()
	bare, err := b.compileCompleted(0, nil)
	if err == nil {
		err = b.record(b.ctx, engine, bare)
	}
	if err != nil {
		return nil, err
	}
	final := b.replay(engine, unit, b.timeFor(fullSpeed))
	from := 0
	if b.blamesPostlude(unit, final) {
		from, b.keptFrom = b.keptFrom, len(b.steps)
	}
	if b.differs(final) && (from == 0 || !b.differs(b.completed(from, nil))) {
		at := b.search(b.completed, func(i int) bool { return from <= i && i < b.keptFrom && !b.required[i] })
		if at > 0 && (at < b.start || !b.canRun(at) || b.differs(b.directly(at, nil))) {
			return b.blame(b.completed, at, at), b.err
		}
	}
	if b.differs(final) || b.builtinDiffers() {
		b.patience = forever
	}
	return b.searchDirectly(unit)
}

// blamesPostlude runs the program as it was before the postlude, if a backend takes that. If the
// result is not the final one, it makes that run the reference.
func (b *bisection) blamesPostlude(unit *Unit, final outcome) bool {
	backends := b.job.Driver.compiler.Backends
	i := slices.IndexFunc(backends, func(other Backend) bool { return other.Input != unit.Program.IR() && unit.In(other.Input) != nil })
	if i < 0 {
		return false
	}
	got := b.replay(backends[i].Run, unit, b.timeFor(onABackend))
	if got.message == doesNotEnd || got.agrees(final) {
		return false
	} else if b.differs(got) {
		b.err = b.record(b.ctx, backends[i].Run, unit)
	}
	return true
}

// builtinDiffers reports whether the built-in default pipeline, which may require other
// passes, gives another result.
func (b *bisection) builtinDiffers() bool {
	c := b.job.Driver.compiler
	job, err := c.defaultBackend().job(b.job.Driver.Builtin(), b.job.Name, Choice{})
	if err != nil || b.start > 0 || slices.Equal(job.Plan.Passes(), b.job.Plan.Passes()) {
		return false
	}
	job.Source = b.job.Source
	builtin, err := job.Compile(b.ctx)
	return err == nil && b.differs(b.replay(c.defaultEngine(), builtin, b.timeFor(fullSpeed)))
}

// listSteps compiles the program in full, and notes each pass that runs.
func (b *bisection) listSteps() (*Unit, error) {
	prelude := b.job.Plan.Prelude()
	unit, err := b.job.Compile(b.ctx, func(e *registry.Event) error {
		if e.Pass != nil && (b.steps != nil || !slices.Contains(prelude, e.Pass)) {
			b.steps, b.changed = append(b.steps, e.Step()), append(b.changed, e.Changed)
			if !b.job.Driver.inPostlude(e.Pass.To) {
				b.keptFrom = len(b.steps)
			}
			if e.Pass.ChangesBehaviour {
				b.start = len(b.steps)
			}
		}
		return nil
	})

	// A step is required if it changes the IR, or is the last to establish something needed.
	var needed []*irdefs.Invariant
	if target := b.job.Driver.compiler.Target; target != nil {
		needed = target.Invariants()
	}
	b.required = make([]bool, len(b.steps))
	for i, step := range slices.Backward(b.steps) {
		pass := step.Pass
		rest := slices.DeleteFunc(slices.Clone(needed), func(inv *irdefs.Invariant) bool { return slices.Contains(pass.Establishes, inv) })
		if b.required[i] = pass.From != pass.To || pass.ChangesBehaviour || len(rest) < len(needed); b.required[i] {
			needed = append(rest, pass.Requires...)
		}
	}
	return unit, err
}

// searchDirectly compares the program with its source, or with what the last pass that
// may change its behaviour made of it.
func (b *bisection) searchDirectly(final *Unit) (*divergence, error) {
	for b.start < len(b.steps) && b.job.Driver.evaluator(b.irAfter(b.start)).Run == nil {
		b.start++
	}
	unit, err := b.compilePrefix(b.start, nil)
	if b.start == 0 && err == nil {
		unit, err = b.job.Load() // the prelude is under suspicion too
	}
	evaluate := b.job.Driver.evaluator(b.irAfter(b.start)).Run
	if err == nil && evaluate != nil {
		ctx, cancel := context.WithTimeout(b.ctx, b.patience)
		defer cancel()
		if err = b.record(ctx, evaluate, unit); errors.Is(err, context.DeadlineExceeded) {
			b.gaveUp = true
			return nil, cmp.Or(b.err, b.ctx.Err())
		}
		b.patience = forever
	}
	if err = cmp.Or(b.err, err); err != nil {
		return nil, err
	}
	got := b.replay(b.job.Driver.compiler.defaultEngine(), final, b.timeFor(fullSpeed))
	if !b.differs(got) {
		return nil, b.err
	}
	if first := b.directly(b.start, nil); b.start == 0 && b.differs(first) {
		return &divergence{suspects: b.job.Plan.Prelude(), engine: "the front end", want: b.reference.want, got: first}, b.err
	}
	at := b.search(b.directly, func(i int) bool { return i >= b.start && b.canRun(i+1) })
	if at == 0 {
		return &divergence{engine: b.job.Driver.compiler.defaultBackend().title(), want: b.reference.want, got: got}, b.err
	}
	from := at
	for from-1 > b.start && !b.canRun(from-1) {
		from--
	}
	return b.blame(b.directly, from, at), b.err
}

// search returns the least number of steps after which the program differs, or zero. It
// looks only after the eligible steps that changed something.
func (b *bisection) search(try probe, eligible func(step int) bool) int {
	var places []int
	for i := range b.steps {
		if b.changed[i] && eligible(i) {
			places = append(places, i+1)
		}
	}
	i := sort.Search(len(places), func(i int) bool { return b.differs(try(places[i], nil)) })
	return append(places, 0)[i]
}

// blame returns the divergence for steps from and to, which count from one. If that is a
// single pass, it narrows the change down to one function where it can.
func (b *bisection) blame(try probe, from, to int) *divergence {
	d := &divergence{want: b.reference.want, got: try(to, nil)}
	for i := from - 1; i < to; i++ {
		if b.changed[i] {
			d.suspects = append(d.suspects, b.steps[i].Pass)
		}
	}
	before, err := b.compilePrefix(to-1, nil)
	after, errAfter := b.compilePrefix(to, nil)
	if b.err = cmp.Or(b.err, err, errAfter); b.err != nil || len(d.suspects) > 1 {
		return d
	}
	d.change = trace.Change{Before: trace.Take(before.Program), After: trace.Take(after.Program)}.Trimmed()
	d.occurrence = b.steps[to-1].Name()
	names, pass := d.change.Functions(), b.steps[to-1].Pass
	if len(names) > 1 && pass.PerFunc() {
		last := len(names) - 1 // with all of them it is known to differ
		i := sort.Search(last, func(i int) bool { return b.differs(try(to, limitedTo(b.steps[to-1], names[:i+1]))) })
		names = names[i : i+1]
	}
	if len(names) == 1 {
		d.function, d.change = names[0], d.change.Named(names[0])
	}
	return d
}

// limitedTo returns a pass that is a step for some functions, and leaves the others alone.
func limitedTo(step registry.Step, names []string) *registry.Pass {
	limited, ir := *step.Pass, step.Pass.From
	limited.Establishes = nil
	limited.Run = registry.Module(func(_ *registry.Context, p irdefs.Program) bool {
		part := partOf{Program: p}
		for i := range p.NumFuncs() {
			if slices.Contains(names, p.Func(i).FuncName()) {
				part.funcs = append(part.funcs, p.Func(i))
			}
		}
		alone := &registry.Plan{Steps: []registry.Step{step}, From: ir, To: ir}
		if _, err := (registry.Runner{Verify: registry.VerifyOff}).Run(context.Background(), alone, part); err != nil {
			panic(err) // the outer runner reports it
		}
		return true
	})
	return &limited
}

// A partOf is a program that shows only some of its functions.
type partOf struct {
	irdefs.Program
	funcs []irdefs.Func
}

func (p partOf) NumFuncs() int          { return len(p.funcs) }
func (p partOf) Func(i int) irdefs.Func { return p.funcs[i] }
