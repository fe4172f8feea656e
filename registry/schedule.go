package registry

import (
	"maps"
	"slices"

	"github.com/hkc/hkc/irdefs"
)

// A changeTracker records when each function last changed and which forms it
// has. The runner uses it to skip the passes that would do nothing to a
// function: those that have seen it since it last changed, and those that
// rewrite only forms that it lacks. Most passes do nothing to most functions,
// and a pass that doesn't run leaves nothing to check.
//
// What is skipped never depends on [Verify]. The checker notes the forms of a
// function as it goes; where it has not run, the runner collects them itself.
type changeTracker struct {
	funcs   []funcState // in the program's order
	spare   []funcState // the memory of the list before
	lastRun map[*Pass]passRun
	now     int // counts the passes begun, also in rounds that turned out not to be needed
}

// A passRun is when a pass began, and with what options.
type passRun struct {
	time    int
	options Options
}

type funcState struct {
	f          irdefs.Func
	changedAt  int
	forms      irdefs.FormSet
	formsKnown bool // false if a pass has had the function since forms was set
}

// update follows a pass that may have added, removed or changed any function.
func (t *changeTracker) update(p irdefs.Program, changed func(irdefs.Func) bool) {
	old := t.funcs
	t.funcs, t.spare = slices.Grow(t.spare[:0], p.NumFuncs())[:p.NumFuncs()], old
	for i := range t.funcs {
		s := funcState{f: p.Func(i), changedAt: t.now}
		if !changed(s.f) { // the functions that stay mostly keep their order
			for len(old) > 0 && old[0].f != s.f {
				old = old[1:]
			}
			if len(old) > 0 {
				s.changedAt = old[0].changedAt
			}
		}
		t.funcs[i] = s
	}
	clear(t.spare) // which would keep the functions of an earlier IR alive
}

// A filter selects the functions for one run of a pass.
type filter struct {
	on      irdefs.FormSet // empty for any form
	lastRun int            // zero for a first run, and for a pass over the whole program

	// The invariants that the pass brings into force.
	concerns  irdefs.FormSet // the forms that can break some of them
	newChecks bool           // whether any function can break one
}

// begin notes that a pass runs now, and returns its filter.
func (t *changeTracker) begin(step Step, inForce []*irdefs.Invariant) filter {
	t.now++
	pass := step.Pass
	var f filter
	if pass.From == pass.To { // a change of IR cannot be skipped
		f.on = pass.Run.on
	}
	if pass.PerFunc() {
		if t.lastRun == nil {
			t.lastRun = map[*Pass]passRun{}
		}
		if last := t.lastRun[pass]; maps.Equal(last.options, step.Options) { // other options may do more
			f.lastRun = last.time
		}
		t.lastRun[pass] = passRun{t.now, step.Options}
	}
	for _, inv := range pass.Establishes {
		if !inv.AddConcerns(&f.concerns) && !slices.Contains(inForce, inv) {
			f.newChecks = true
		}
	}
	return f
}

func (f *filter) anyForm() bool { return f.on == irdefs.FormSet{} }

// isNew reports whether the pass has yet to see a function as it is now.
func (f *filter) isNew(s *funcState) bool { return s.changedAt >= f.lastRun }

// mayMatch reports whether a function has, or is not known to lack, a form that
// the pass rewrites.
func (f *filter) mayMatch(s *funcState) bool {
	return f.anyForm() || !s.formsKnown || s.forms.Meets(&f.on)
}

// selects reports whether the pass is to be given a function. It collects the
// function's forms if it needs them and they are not known.
func (f *filter) selects(s *funcState, c *irdefs.Checker) bool {
	if !f.isNew(s) {
		return false
	}
	if !f.anyForm() && !s.formsKnown {
		s.forms, s.formsKnown = formsOf(s.f, c), true
	}
	return f.mayMatch(s)
}

func formsOf(f irdefs.Func, c *irdefs.Checker) irdefs.FormSet {
	if lister, ok := f.(irdefs.FormLister); ok {
		return lister.Forms()
	}
	c.Check(f) // only for its walk over the function
	return c.Forms()
}

// needsCheck reports whether a function might break what the pass establishes,
// even though the pass is not given it.
func (f *filter) needsCheck(s *funcState) bool { return f.newChecks || s.forms.Meets(&f.concerns) }
