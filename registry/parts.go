package registry

import (
	"context"
	"sync"

	"github.com/hkc/hkc/irdefs"
)

// A PartRunner takes the parts of a program through a plan one at a time, for an
// engine that compiles a function when it first needs it. Goroutines may share it.
type PartRunner struct {
	runner Runner
	plan   *Plan
	idle   sync.Pool // of *execution, for the scratch space of its checkers
}

// ForParts returns a runner for the rest of a plan that has been [Plan.Cut]. It has
// no observers.
func (r Runner) ForParts(rest *Plan) *PartRunner {
	return &PartRunner{runner: Runner{Verify: r.Verify, Audit: r.Audit, Workers: 1}, plan: rest}
}

// Run is [Runner.Run] for a part. It does not check its input, which the first half
// of the plan gave.
func (r *PartRunner) Run(ctx context.Context, part irdefs.Program) (irdefs.Program, error) {
	x, ok := r.idle.Get().(*execution)
	if !ok {
		x = &execution{Runner: r.runner, workers: make([]worker, 1)}
	}
	x.ctx, x.program, x.inForce, x.index, x.auditor = ctx, part, nil, 0, auditor{}
	clear(x.changes.lastRun)
	x.changes.now = 0
	x.changes.update(part, func(irdefs.Func) bool { return true })
	result, err := x.finish(r.plan)
	if err == nil { // a fault may leave the checkers in any state
		r.idle.Put(x)
	}
	return result, err
}
