package registry

import (
	"slices"

	"github.com/hkc/hkc/irdefs"
)

// A ledger knows enough of each function to spare it the passes that would do
// nothing: those that rewrite forms it doesn't have, and those that have seen it
// since it last changed. Most passes do nothing to most functions, and a pass
// that doesn't run leaves nothing to check.
type ledger struct {
	funcs []record      // in the program's order
	ranAt map[*Pass]int // when each pass last ran, counted in passes
}

type record struct {
	f          irdefs.Func
	changedAt  int
	forms      irdefs.FormSet
	formsKnown bool // whether the checker has seen it as it is
}

// update follows a pass that may have added, removed or changed any function.
func (l *ledger) update(p irdefs.Program, now int, changed func(irdefs.Func) bool) {
	old := l.funcs
	l.funcs = make([]record, p.NumFuncs())
	for i := range l.funcs {
		r := record{f: p.Func(i), changedAt: now}
		if !changed(r.f) { // the functions that stay mostly keep their order
			for len(old) > 0 && old[0].f != r.f {
				old = old[1:]
			}
			if len(old) > 0 {
				r.changedAt = old[0].changedAt
			}
		}
		l.funcs[i] = r
	}
}

// A turn is one run of a pass.
type turn struct {
	on    irdefs.FormSet // empty for any form
	since int            // when it last ran

	// The invariants that come into force.
	forbids   irdefs.FormSet
	newChecks bool
}

func (l *ledger) begin(pass *Pass, now int, inForce []*irdefs.Invariant) turn {
	t := turn{on: pass.Run.on}
	if pass.PerFunc() {
		if l.ranAt == nil {
			l.ranAt = map[*Pass]int{}
		}
		t.since, l.ranAt[pass] = l.ranAt[pass], now
	}
	for _, inv := range pass.Establishes {
		if form, ok := inv.Forbids(); ok {
			t.forbids.Add(form)
		} else if !slices.Contains(inForce, inv) {
			t.newChecks = true
		}
	}
	return t
}

func (t turn) anyForm() bool { return t.on == irdefs.FormSet{} }

// concerns reports whether the pass might change a function.
func (t turn) concerns(r record) bool {
	return r.changedAt >= t.since && (t.anyForm() || !r.formsKnown || r.forms.Meets(&t.on))
}

// binds reports whether a function might break what the pass establishes.
func (t turn) binds(r record) bool { return t.newChecks || r.forms.Meets(&t.forbids) }
