package explore

import (
	"errors"
	"fmt"
	"slices"

	"github.com/hkc/hkc/internal/util/crash"
	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/source"
	"github.com/hkc/hkc/registry"
)

// A recorder watches a run, and fills in its record.
type recorder struct {
	record
	places     *placeTable
	histories  map[string]*history
	invariants map[*irdefs.Invariant]int
	printers   []irdefs.Printer // the latest text of each function, by its index
}

func newRecorder(files *source.Set) *recorder {
	r := &recorder{places: newPlaceTable(files), histories: map[string]*history{}, invariants: map[*irdefs.Invariant]int{}}
	for _, f := range files.Files() {
		r.Files = append(r.Files, file{f.Name, f.Text})
	}
	return r
}

func (r *recorder) observe(e *registry.Event) error {
	s := r.newStage(e.Step(), e.Program.IR(), e.InForce)
	s.Round, s.Micros = e.Round, e.PassTime.Microseconds()
	for _, remark := range e.Remarks {
		s.Remarks = append(s.Remarks, note{Place: r.places.of(remark.Pos), Message: remark.Message})
	}
	return r.snapshot(e)
}

func (r *recorder) newStage(step registry.Step, ir *irdefs.IR, inForce []*irdefs.Invariant) *stage {
	s := stage{Doc: "the program as it was read", IR: ir.Name, InForce: r.indexes(slices.Concat(ir.Always, inForce))}
	if pass := step.Pass; pass != nil {
		s.Pass, s.Doc, s.Requires, s.Establishes = step.Name(), pass.Doc, r.indexes(pass.Requires), r.indexes(pass.Establishes)
	}
	r.Stages = append(r.Stages, s)
	return &r.Stages[len(r.Stages)-1]
}

func (r *recorder) indexes(invariants []*irdefs.Invariant) []int {
	indexes := make([]int, len(invariants))
	for i, inv := range invariants {
		if _, ok := r.invariants[inv]; !ok {
			r.invariants[inv], r.Invariants = len(r.Invariants), append(r.Invariants, invariant{inv.Name, inv.Doc})
		}
		indexes[i] = r.invariants[inv]
	}
	return indexes
}

// fail adds the stage of a pass that has failed.
func (r *recorder) fail(compile Compilation, fault *registry.Fault) {
	s := r.newStage(registry.Step{Pass: fault.Pass, Options: fault.Options, Occurrence: fault.Occurrence}, fault.Pass.From, nil)
	if fault.Panic != nil {
		s.Faults = []note{{Message: "panic: " + fault.Panic.Message, Func: fault.Panic.Func}}
		return
	}
	for _, v := range fault.Violations {
		message := fmt.Sprintf("%s: %s (the invariant: %s)", v.Invariant.Name, v.Message, v.Invariant.Doc)
		s.Faults = append(s.Faults, note{Message: message, Func: v.Func, Instr: v.Instr})
	}
	_ = r.showBroken(compile, fault, s) // without it, the stage shows what went into the pass
}

// showBroken records what the checker rejected. The runner gives that to no
// observer, so this compiles again without checks. Broken IR may panic when printed.
func (r *recorder) showBroken(compile Compilation, fault *registry.Fault, s *stage) (err error) {
	defer crash.Guard(&err)
	return compile(registry.Runner{Verify: registry.VerifyOff, Observers: []registry.Observer{func(e *registry.Event) error {
		if e.Index < fault.Index {
			return nil
		}
		s.IR, s.Round, s.InForce = e.Program.IR().Name, e.Round, r.indexes(slices.Concat(e.Program.IR().Always, e.InForce))
		if err := r.snapshot(e); err != nil {
			return err
		}
		for i, v := range fault.Violations {
			s.Faults[i].Place = r.places.of(v.Pos)
		}
		return errors.New("the fault has been reached")
	}}})
}
