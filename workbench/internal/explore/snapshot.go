package explore

import (
	"fmt"
	"runtime"
	"slices"

	"github.com/hkc/hkc/internal/util/parallel"
	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/registry"
)

// headerName is the name under which a module's declarations are listed among
// its functions.
const headerName = "(declarations)"

// A history is a function of the record, and what it takes to add the next version.
type history struct {
	*function
	printed []irdefs.Line // as it is now; nil if it is gone
	seen    int           // the last stage that had it
}

// snapshot adds a version for each function that the latest stage has changed. It looks
// at every function that the pass was given, whether or not the pass reported a change.
func (r *recorder) snapshot(e *registry.Event) error {
	p := e.Program
	if err := r.printFuncs(e); err != nil {
		return err
	}
	var header irdefs.Printer
	if p.PrintHeader(&header); header.Lines != nil {
		r.keep(headerName, header.Lines, nil)
	}
	for i := range p.NumFuncs() {
		r.keep(p.Func(i).FuncName(), r.printers[i].Lines, p.Func(i))
	}
	now := len(r.Stages) - 1
	for _, h := range r.histories {
		if h.seen < now && h.printed != nil {
			h.printed, h.Versions = nil, append(h.Versions, version{Stage: now})
		}
	}
	return nil
}

// printFuncs brings r.printers up to date. It uses every core, since printing is most
// of the work of recording. The error stands for a panic, which broken IR may cause.
func (r *recorder) printFuncs(e *registry.Event) error {
	n := e.Program.NumFuncs()
	r.printers = append(r.printers, make([]irdefs.Printer, max(0, n-len(r.printers)))...)
	return parallel.Do(runtime.GOMAXPROCS(0), n, func(_, i int) bool {
		if !e.Skipped(i) {
			r.printers[i] = irdefs.Printer{Lines: r.printers[i].Lines[:0]}
			e.Program.Func(i).Print(&r.printers[i])
		}
		return true
	})
}

// keep records the text of a function, or of the header if f is nil.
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
	if h.seen = now; slices.Equal(lines, h.printed) {
		return
	}
	v := r.difference(h.printed, lines)
	v.Stage, v.Blocks = now, blocksOf(f, lines)
	v.Moved = slices.EqualFunc(lines, h.printed, func(a, b irdefs.Line) bool { return a.Text == b.Text })
	h.printed, h.Versions = append(h.printed[:0], lines...), append(h.Versions, v)
}

// difference returns a version that makes after out of before, in linear time.
// It is for storage only; the page works out the diffs that it shows.
func (r *recorder) difference(before, after []irdefs.Line) (v version) {
	starts := make(map[irdefs.Line]int, len(before))
	for i, line := range slices.Backward(before) {
		starts[line] = i
	}
	for len(after) > 0 {
		start, length := starts[after[0]], 0
		for length < len(after) && start+length < len(before) && after[length] == before[start+length] {
			length++
		}
		if length == 0 {
			start, length = fresh, 1
			v.Lines, v.Places = append(v.Lines, after[0].Text), append(v.Places, r.places.of(after[0].Pos))
		}
		if n := len(v.Runs); start == fresh && n > 0 && v.Runs[n-2] == fresh {
			v.Runs[n-1]++
		} else {
			v.Runs = append(v.Runs, start, length)
		}
		after = after[length:]
	}
	return v
}
