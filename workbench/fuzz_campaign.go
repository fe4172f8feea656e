package workbench

import (
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"sync"

	"github.com/hkc/hkc/internal/util/crash"
	"github.com/hkc/hkc/internal/util/parallel"
	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/rules"
	"github.com/hkc/hkc/irdefs/source"
	"github.com/hkc/hkc/registry"
	"github.com/hkc/hkc/workbench/internal/trace"
)

const (
	// maxFuzzSteps is far more than a generated program should take.
	maxFuzzSteps = 10_000_000

	// One program in this many is run after every pass, and has its passes audited. The
	// others are run only at both ends, which is several times quicker.
	thoroughEvery = 8
)

// A campaign tests one plan on the programs of consecutive seeds.
type campaign struct {
	job      Job
	generate func(seed uint64) string
	fired    map[*rules.Rule]int64 // before the campaign

	mutex          sync.Mutex // guards the rest
	changers       map[*registry.Pass]bool
	passedOver     []*irdefs.IR
	found, refused *find // those of the lowest seeds
	refusals       uint64
}

type find struct {
	seed uint64
	err  error
}

func newCampaign(job Job, generate func(uint64) string) *campaign {
	c := &campaign{job: job, generate: generate, fired: map[*rules.Rule]int64{}, changers: map[*registry.Pass]bool{}}
	for _, pass := range c.passes() {
		for _, rule := range rulesOf(pass) {
			c.fired[rule] = rule.Fired()
		}
	}
	return c
}

// passes lists the passes of the plan, each once.
func (c *campaign) passes() (passes []*registry.Pass) {
	for _, pass := range slices.Concat(c.job.Plan.Prelude(), c.job.Plan.Passes()) {
		if !slices.Contains(passes, pass) {
			passes = append(passes, pass)
		}
	}
	return passes
}

func rulesOf(pass *registry.Pass) []*rules.Rule {
	if set := pass.Rules(); set != nil {
		return set.Rules()
	}
	return nil
}

func (c *campaign) jobFor(seed uint64) Job {
	job := c.job
	job.Text = c.generate(seed)
	return job
}

// run stops at the first fault. Every lower seed has been tried by then, so the result
// doesn't depend on the number of workers.
func (c *campaign) run(ctx context.Context, first, count uint64) error {
	return parallel.Do(runtime.GOMAXPROCS(0), int(min(count, math.MaxInt)), func(_, i int) bool {
		seed := first + uint64(i)
		return ctx.Err() == nil && !c.note(find{seed, c.try(ctx, seed)})
	})
}

// note keeps the result of one program, and reports whether it is a fault.
func (c *campaign) note(f find) (isFault bool) {
	if f.err == nil {
		return false
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	lowest := &c.found
	if _, refused := errors.AsType[source.Diagnostics](f.err); refused || errors.Is(f.err, errEndless) {
		lowest, c.refusals = &c.refused, c.refusals+1
	}
	if *lowest == nil || f.seed < (*lowest).seed {
		*lowest = &f
	}
	return lowest == &c.found
}

func (c *campaign) try(ctx context.Context, seed uint64) (err error) {
	defer crash.Guard(&err)
	job := c.jobFor(seed)
	unit, err := job.Load()
	if err != nil {
		return err
	}
	validate := job.validateEnds
	if seed%thoroughEvery == 0 || slices.ContainsFunc(job.Plan.Passes(), func(p *registry.Pass) bool { return p.ChangesBehaviour }) {
		validate = job.validate
	}
	var changers []*registry.Pass
	v, err := validate(ctx, unit, Process{Sandboxed: true, MaxSteps: maxFuzzSteps}, func(e *registry.Event) error {
		if e.Changed {
			changers = append(changers, e.Pass)
		}
		return nil
	})

	c.mutex.Lock()
	defer c.mutex.Unlock()
	for _, pass := range changers {
		c.changers[pass] = true
	}
	if len(v.passedOver) > len(c.passedOver) {
		c.passedOver = v.passedOver
	}
	return err
}

// validateEnds is [Job.validate] for only the first and the last program that have an
// evaluator. It finds a divergence, but not the pass that is to blame.
func (j Job) validateEnds(ctx context.Context, unit *Unit, p Process, observers ...registry.Observer) (*validation, error) {
	if j.Driver.evaluator(j.Plan.From).Run == nil || j.Driver.evaluator(j.Plan.To).Run == nil {
		return j.validate(ctx, unit, p, observers...)
	}
	v := &validation{ctx: ctx, job: j, unit: unit, process: p}
	err := j.Run(ctx, unit, append(observers, v.atInput)...)
	if err == nil {
		err = v.evaluate(&registry.Event{Program: unit.Program}, trace.Change{})
	}
	if err == nil && v.first.repeatable() {
		err = v.compareBackends()
	}
	return v, err
}

// idle lists the passes that have changed no program, and the rules that have not fired.
func (c *campaign) idle() (passes, unfired []string) {
	for _, pass := range c.passes() {
		if !c.changers[pass] {
			passes = append(passes, pass.Name)
		}
		for _, rule := range rulesOf(pass) {
			if rule.Fired() == c.fired[rule] {
				unfired = append(unfired, fmt.Sprintf("%s: %s: %s", pass.Name, rule.Where(), rule))
			}
		}
	}
	return passes, unfired
}
