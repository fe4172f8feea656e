package registry

import (
	"slices"
	"time"

	"github.com/hkc/hkc/irdefs"
)

// A worker is what one goroutine keeps during a sweep over the functions.
type worker struct {
	checker             irdefs.Checker
	formFinder          irdefs.Checker // with no invariant in force
	breaches            []breach
	changed             bool
	passTime, checkTime time.Duration
}

// A breach is the violations in one function.
type breach struct {
	index      int
	violations []*irdefs.Violation
}

func (w *worker) check(i int, s *funcState) {
	if violations := w.checker.Check(s.f); len(violations) > 0 {
		w.breaches = append(w.breaches, breach{i, violations})
	}
	s.forms, s.formsKnown = w.checker.Forms(), true
}

// sweep visits the functions at the given indexes. It stops early if
// the run is cancelled.
func (x *execution) sweep(c *Context, indexes []int, visit func(*worker, *Context, int)) *Fault {
	for i := range x.workers {
		w := &x.workers[i]
		w.checker.Reset(x.inForce)
		w.changed, w.passTime, w.checkTime = false, 0, 0
	}
	panicked := c.fanOut(x.program, indexes, func(worker int, c *Context, i int) {
		if x.ctx.Err() == nil {
			visit(&x.workers[worker], c, i)
		}
	})
	if panicked != nil {
		return &Fault{Panic: panicked}
	}

	var breaches []breach
	for i := range x.workers {
		breaches = append(breaches, x.workers[i].breaches...)
	}
	if breaches == nil {
		return nil
	}
	slices.SortFunc(breaches, func(a, b breach) int { return a.index - b.index })
	fault := &Fault{}
	for _, b := range breaches {
		fault.Violations = append(fault.Violations, b.violations...)
	}
	return fault
}

func (x *execution) checkAll() *Fault {
	return x.sweep(&Context{workers: x.Workers}, everyIndex(x.program), func(w *worker, _ *Context, i int) {
		w.check(i, &x.changes.funcs[i])
	})
}

// runEachFunc gives a pass the functions that its filter selects. It checks each
// right after the pass, while it is still in the cache, and whether or not the
// pass reports a change. Under [Runner.Audit] it returns the indexes of the others.
func (x *execution) runEachFunc(c *Context, event *Event, filter *filter) (skipped []int, fault *Fault) {
	rewrite, start := event.Pass.Run.eachFunc, x.now()
	var indexes []int
	for i := range x.changes.funcs {
		s := &x.changes.funcs[i]
		if x.Audit && !filter.selects(s, &x.workers[0].formFinder) {
			skipped = append(skipped, i)
		}
		if filter.isNew(s) && filter.mayMatch(s) || x.Verify == VerifyEach && filter.needsCheck(s) {
			indexes = append(indexes, i)
		}
	}
	fault = x.sweep(c, indexes, func(w *worker, c *Context, i int) {
		s, start := &x.changes.funcs[i], x.now()
		if filter.selects(s, &w.formFinder) {
			if s.formsKnown = false; rewrite(c, s.f) {
				w.changed, s.changedAt = true, x.index
			}
		}
		rewritten := x.now()
		if x.Verify == VerifyEach {
			w.check(i, s)
		}
		if x.Timed {
			w.passTime += rewritten.Sub(start)
			w.checkTime += time.Since(rewritten)
		}
	})

	var busy, checking time.Duration
	for i := range x.workers {
		w := &x.workers[i]
		event.Changed = event.Changed || w.changed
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
