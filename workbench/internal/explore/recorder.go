package explore

import (
	"errors"
	"fmt"
	"slices"
	"sort"
	"strings"

	"github.com/hkc/hkc/internal/util/crash"
	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/source"
	"github.com/hkc/hkc/registry"
)

// headerName is the name under which a module's declarations are listed among
// its functions.
const headerName = "(declarations)"

// A recorder watches a run, and fills in its record.
type recorder struct {
	record
	files      *source.Set
	lineStarts []source.Pos // of every file

	histories  map[string]*history
	invariants map[*irdefs.Invariant]int
	placeOfPos map[source.Pos]int
	placeByKey map[[2]int]int // by line and the place of the call
}

type history struct {
	*function
	printed []irdefs.Line // as it is now; nil if it is gone
	seen    int           // the last stage that had it
}

func newRecorder(files *source.Set) *recorder {
	r := &recorder{
		files: files, histories: map[string]*history{}, invariants: map[*irdefs.Invariant]int{},
		placeOfPos: map[source.Pos]int{source.NoPos: 0}, placeByKey: map[[2]int]int{},
	}
	r.Places = [][]int{{}}
	for _, f := range files.Files() {
		r.Files = append(r.Files, file{f.Name, f.Text})
		offset := 0
		for line := range strings.SplitSeq(f.Text, "\n") {
			r.lineStarts, offset = append(r.lineStarts, f.Pos(offset)), offset+len(line)+1
		}
	}
	return r
}

func (r *recorder) observe(e *registry.Event) error {
	s := r.newStage(e.Pass, e.Program.IR(), e.InForce)
	s.Round, s.Micros = e.Round, e.PassTime.Microseconds()
	for _, remark := range e.Remarks {
		s.Remarks = append(s.Remarks, note{Place: r.place(remark.Pos), Message: remark.Message})
	}
	r.snapshot(e.Program) // whether or not the pass reported a change
	return nil
}

func (r *recorder) newStage(pass *registry.Pass, ir *irdefs.IR, inForce []*irdefs.Invariant) *stage {
	s := stage{Doc: "the program as it was read", IR: ir.Name, InForce: r.indexes(slices.Concat(ir.Always, inForce))}
	if pass != nil {
		s.Pass, s.Doc, s.Requires, s.Establishes = pass.Name, pass.Doc, r.indexes(pass.Requires), r.indexes(pass.Establishes)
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

// snapshot adds a version for each function that the latest stage has changed.
func (r *recorder) snapshot(p irdefs.Program) {
	now := len(r.Stages) - 1
	var header irdefs.Printer
	if p.PrintHeader(&header); header.Lines != nil {
		r.keep(headerName, header.Lines, nil)
	}
	for i := range p.NumFuncs() {
		var printer irdefs.Printer
		p.Func(i).Print(&printer)
		r.keep(p.Func(i).FuncName(), printer.Lines, p.Func(i))
	}
	for _, h := range r.histories {
		if h.seen < now && h.printed != nil {
			h.printed, h.Versions = nil, append(h.Versions, version{Stage: now})
		}
	}
}

func (r *recorder) keep(name string, lines []irdefs.Line, f irdefs.Func) {
	now := len(r.Stages) - 1
	h := r.histories[name]
	for n, base := 2, name; h != nil && h.seen == now; n++ { // declarations of two kinds may share a name
		name = fmt.Sprintf("%s (%d)", base, n)
		h = r.histories[name]
	}
	if h == nil {
		h = &history{function: &function{Name: name}}
		r.histories[name], r.Funcs = h, append(r.Funcs, h.function)
	}
	if h.seen = now; slices.EqualFunc(lines, h.printed, func(a, b irdefs.Line) bool { return a.Text == b.Text }) {
		return
	}
	v := version{Stage: now, Blocks: blocksOf(f, lines)}
	for _, line := range lines {
		v.Lines, v.Places = append(v.Lines, line.Text), append(v.Places, r.place(line.Pos))
	}
	h.printed, h.Versions = lines, append(h.Versions, v)
}

func (r *recorder) place(pos source.Pos) int {
	if place, ok := r.placeOfPos[pos]; ok {
		return place
	}
	at, call := pos, 0
	if in, ok := r.files.Inlined(pos); ok {
		at, call = in.Pos, r.place(in.Call)
	}
	line := sort.Search(len(r.lineStarts), func(i int) bool { return r.lineStarts[i] > at })
	place, ok := r.placeByKey[[2]int{line, call}]
	if line == 0 {
		place = call
	} else if !ok {
		place, r.Places = len(r.Places), append(r.Places, append([]int{line}, r.Places[call]...))
		r.placeByKey[[2]int{line, call}] = place
	}
	r.placeOfPos[pos] = place
	return place
}

// fail adds the stage of a pass that has failed.
func (r *recorder) fail(compile Compilation, fault *registry.Fault) {
	s := r.newStage(fault.Pass, fault.Pass.From, nil)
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
		r.snapshot(e.Program)
		for i, v := range fault.Violations {
			s.Faults[i].Place = r.place(v.Pos)
		}
		return errors.New("the fault has been reached")
	}}})
}
