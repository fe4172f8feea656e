package registry

import (
	"cmp"
	"slices"
	"time"

	"github.com/hkc/hkc/irdefs"
)

// A stage is one pass, and the check that follows it.
//
// A sweep takes each function through a run of stages before it turns to the next function,
// so the function stays in the processor's cache, and the workers wait for each other only
// once. Since a pass over one function sees no other's body, the result is that of running
// the passes in turn. While anyone watches the passes, a sweep has only one stage.
type stage struct {
	Step // without a Pass, or with one that has had the whole program, the stage only checks

	index  int // as in [Event.Index]
	time   int // see [changeTracker]
	filter filter
	checks *irdefs.Checks // nil with the checker off

	checksAll  bool // also the functions that the filter leaves out
	endsARound bool // of a repeated group, which a function leaves once a round has not changed it
}

// A worker is what one goroutine keeps during a sweep over the functions.
type worker struct {
	checker    irdefs.Checker
	formFinder irdefs.Checker // with no invariant in force
	failures   []failure

	lastChange          int // the last stage that changed a function, or -1
	passTime, checkTime time.Duration
}

// A failure is the first stage that went wrong for one function.
type failure struct {
	stage, function int
	panicked        *Panic
	violations      []*irdefs.Violation
}

// wants reports whether the stage may have work to do on a function.
func (t *stage) wants(s *funcState) bool {
	f := &t.filter
	return t.checksAll || f.isNew(s) && f.mayMatch(s) || t.checks != nil && f.needsCheck(s)
}

// sweep runs stages on every function, and returns the last that changed one, or -1. A fault is
// that of the earliest stage that has any. It stops early if the run is cancelled.
func (x *execution) sweep(c *Context, stages []stage) (lastChange int, fault *Fault) {
	indexes := x.indexes[:0]
	for i := range x.changes.funcs {
		for j := range stages {
			if stages[j].wants(&x.changes.funcs[i]) {
				indexes = append(indexes, i)
				break
			}
		}
	}
	if x.indexes = indexes; len(indexes) == 0 {
		return -1, nil
	}
	for i := range x.workers {
		w := &x.workers[i]
		w.failures, w.lastChange = nil, -1
	}
	c.fanOut(x.program, indexes, func(worker int, c *Context, i int) {
		if x.ctx.Err() == nil {
			x.visit(&x.workers[worker], c, stages, i)
		}
	})

	var failures []failure
	lastChange = -1
	for i := range x.workers {
		failures, lastChange = append(failures, x.workers[i].failures...), max(lastChange, x.workers[i].lastChange)
	}
	return lastChange, x.earliest(stages, failures)
}

// visit takes one function through the stages. It checks the function after each
// pass that was given it, whether or not the pass reports a change.
func (x *execution) visit(w *worker, c *Context, stages []stage, i int) {
	s, failed, changedInRound := &x.changes.funcs[i], failure{function: i}, false
	failed.panicked = protect(func() {
		for ; failed.stage < len(stages); failed.stage++ {
			t := &stages[failed.stage]
			if t.wants(s) {
				start := x.now()
				if !t.checksAll && t.filter.selects(s, &w.formFinder) {
					if c.options, c.index, s.formsKnown = t.Options, t.index, false; t.Pass.Run.eachFunc(c, s.f) {
						s.changedAt, w.lastChange, changedInRound = t.time, max(w.lastChange, failed.stage), true
					}
					if c.hasErrors() {
						return
					}
				}
				rewritten := x.now()
				if t.checks != nil {
					if failed.violations = w.checker.CheckWith(t.checks, s.f); failed.violations != nil {
						return
					}
					s.forms, s.formsKnown = w.checker.Forms(), true
				}
				if x.Timed {
					w.passTime += rewritten.Sub(start)
					w.checkTime += time.Since(rewritten)
				}
			}
			if t.endsARound && !changedInRound {
				return
			}
			changedInRound = changedInRound && !t.endsARound
		}
	})
	if failed.panicked != nil || failed.violations != nil {
		w.failures = append(w.failures, failed)
		w.checker, w.formFinder = irdefs.Checker{}, irdefs.Checker{} // their scratch space may be in any state
	}
}

// earliest returns the fault of the first stage that failed, or nil: its first panic, or
// else all its violations.
func (x *execution) earliest(stages []stage, failures []failure) *Fault {
	if failures == nil {
		return nil
	}
	slices.SortFunc(failures, func(a, b failure) int { return cmp.Or(a.stage-b.stage, a.function-b.function) })
	t := &stages[failures[0].stage]
	fault := &Fault{Pass: t.Pass, Options: t.Options, Occurrence: t.Occurrence, Index: t.index}
	for _, f := range failures {
		if f.stage != failures[0].stage {
			break
		} else if f.panicked != nil {
			fault.Panic, fault.Violations = f.panicked.in(x.program, f.function), nil
			break
		}
		fault.Violations = append(fault.Violations, f.violations...)
	}
	return fault
}

// checkStage returns a stage that checks every function, and blames a step, which may be empty.
func (x *execution) checkStage(step Step) stage {
	return stage{Step: step, index: x.index, checks: x.currentChecks(), checksAll: true}
}

func (x *execution) checkAll(step Step) *Fault {
	_, fault := x.sweep(&Context{workers: x.Workers}, []stage{x.checkStage(step)})
	return fault
}

// currentChecks returns the invariants in force. Most passes leave them as they were.
func (x *execution) currentChecks() *irdefs.Checks {
	if x.checks == nil || !slices.Equal(x.checked, x.inForce) {
		x.checks, x.checked = irdefs.NewChecks(x.inForce), x.inForce
	}
	return x.checks
}

// runEachFunc runs one stage for those who watch it. Under [Runner.Audit] it returns the
// indexes of the functions that its filter leaves out.
func (x *execution) runEachFunc(c *Context, event *Event, t *stage) (skipped []int, fault *Fault) {
	start := x.now()
	for i := range x.changes.funcs {
		if x.Audit && !t.filter.selects(&x.changes.funcs[i], &x.workers[0].formFinder) {
			skipped = append(skipped, i)
		}
	}
	for i := range x.workers {
		x.workers[i].passTime, x.workers[i].checkTime = 0, 0
	}
	lastChange, fault := x.sweep(c, []stage{*t})
	event.Changed, event.perFunc, event.visited = lastChange >= 0, true, x.indexes

	var busy, checking time.Duration
	for i := range x.workers {
		w := &x.workers[i]
		busy, checking = busy+w.passTime+w.checkTime, checking+w.checkTime
	}
	// The workers overlap, so share out the elapsed time in proportion.
	elapsed := x.now().Sub(start)
	if x.Verify == VerifyEach && busy > 0 {
		event.CheckTime = time.Duration(float64(elapsed) * float64(checking) / float64(busy))
	}
	event.PassTime = elapsed - event.CheckTime
	return skipped, fault
}
