package workbench

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"math"
	"slices"
	"time"

	"github.com/hkc/hkc/internal/recipe"
	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/registry"
)

// A run is endless if it takes this many times as long as the reference, and a margin more.
const (
	fullSpeed      = 5
	onABackend     = 50
	bisectionGrace = time.Second / 2
)

const forever = time.Duration(math.MaxInt64)

func (b *bisection) timeFor(slowdown time.Duration) time.Duration {
	return slowdown*b.reference.took + bisectionGrace
}

func (b *bisection) record(ctx context.Context, engine Engine, unit *Unit) (err error) {
	if b.reference != nil { // the first has used up the input that it read
		b.sandbox.Stdin = io.MultiReader(bytes.NewReader(b.reference.stdin.Bytes()), b.sandbox.Stdin)
	}
	b.runs++
	b.reference, err = record(ctx, engine, unit, b.sandbox)
	return err
}

func (b *bisection) replay(engine Engine, unit *Unit, allowed time.Duration) outcome {
	b.runs++
	want := b.reference.want
	limit := limit{time: allowed}
	if want.steps > 0 {
		limit.steps = (want.steps*stepFactor + stepMargin) * lowStepFactor
	}
	got, err := b.reference.replay(b.ctx, engine, unit, limit)
	b.err = cmp.Or(b.err, err)
	return got
}

func (b *bisection) differs(got outcome) bool { return b.err == nil && !got.agrees(b.reference.want) }

// completed is a [probe].
func (b *bisection) completed(steps int, last *registry.Pass) outcome {
	unit, err := b.compileCompleted(steps, last)
	if b.err = cmp.Or(b.err, err); b.err != nil {
		return outcome{}
	}
	return b.replay(b.job.Driver.compiler.defaultEngine(), unit, b.timeFor(fullSpeed))
}

// directly is a [probe] for the places of which [bisection.canRun] is true.
func (b *bisection) directly(steps int, last *registry.Pass) outcome {
	unit, err := b.compilePrefix(steps, last)
	if b.err = cmp.Or(b.err, err); b.err != nil {
		return outcome{}
	}
	d, ir := b.job.Driver, unit.Program.IR()
	if i := slices.IndexFunc(d.compiler.Backends, func(b Backend) bool { return b.Input == ir }); i >= 0 && !d.evaluator(ir).Low {
		return b.replay(d.compiler.Backends[i].Run, unit, b.timeFor(onABackend))
	}
	start := time.Now()
	got := b.replay(d.evaluator(ir).Run, unit, b.patience)
	b.gaveUp = b.gaveUp || time.Since(start) >= b.patience
	return got
}

func (b *bisection) canRun(steps int) bool {
	return b.job.Driver.evaluator(b.irAfter(steps)).Run != nil
}

func (b *bisection) irAfter(steps int) *irdefs.IR {
	if steps == 0 {
		return b.job.Plan.From
	}
	return b.steps[steps-1].Pass.To
}

func (b *bisection) compileCompleted(steps int, last *registry.Pass) (*Unit, error) {
	list := slices.Clone(b.steps[:steps])
	for i := steps; i < len(b.steps); i++ {
		if b.required[i] || i >= b.keptFrom {
			list = append(list, b.steps[i])
		}
	}
	return b.compile(b.job.Driver.compiler.defaultBackend().job, list, steps, last)
}

func (b *bisection) compilePrefix(steps int, last *registry.Pass) (*Unit, error) {
	return b.compile((*Driver).Job, b.steps[:steps], steps, last)
}

// compile takes the program through a list of steps. Last, if not nil, stands in for
// the step at a place that counts from one.
func (b *bisection) compile(plan planner, list recipe.Steps, place int, last *registry.Pass) (*Unit, error) {
	job, err := plan(b.job.Driver, b.job.Name, Choice{Passes: list.Names(), Assume: b.assume})
	if err != nil {
		return nil, err
	}
	copy(job.Plan.Steps, list)
	if job.Source = b.job.Source; last != nil {
		job.Plan.Steps[place-1].Pass = last
	}
	return job.Compile(b.ctx)
}
