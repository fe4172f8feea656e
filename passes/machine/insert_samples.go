package machine

import (
	"github.com/hkc/hkc/irdefs/lir"
	"github.com/hkc/hkc/irdefs/source"
	"github.com/hkc/hkc/registry"
)

// InsertSamples adds the places where the profiler can see a function. `--profile` puts it in
// the pipeline. A sample follows each line, and has that line's position, so the time until it is
// reached is charged to the code just before it. Short lines share one, which names the
// costliest, or the samples themselves would take much of the time.
//
//	%2:word = div %x.1, %y.0          %2:word = div %x.1, %y.0
//	%3:word = add %2, 1         =>    sample
//	                                  %3:word = add %2, 1
var InsertSamples = &registry.Pass{
	Name:     "insert-samples",
	Doc:      "let the profiler see the end of each line",
	From:     lir.Machine,
	To:       lir.Machine,
	Requires: unallocated,
	Breaks:   lir.Machine.No(lir.Sample),
	Options:  []registry.Option{sampleSpacing},
	Run:      registry.EachFunc(insertSamples),
}

var sampleSpacing = &registry.Setting[int]{Name: "spacing", Doc: "about how many cycles of work come between two samples, at least", Default: 14}

// A stretch is the work since the last sample, on the costliest path to some place.
type stretch struct {
	total           int
	last, costliest lineCost
}

type lineCost struct {
	line line
	pos  source.Pos
	cost int
}

// A line is one of the source, within one inlined call.
type line struct {
	file   *source.File
	number int
	call   source.Pos
}

func insertSamples(c *registry.Context, f *lir.Func) (changed bool) {
	files, spacing := f.Module.Sources(), sampleSpacing.Get(c)
	starts := make([]stretch, len(f.Blocks))
	for _, b := range f.Blocks {
		s, instrs := starts[b.ID], make([]lir.Instr, 0, len(b.Instrs)+1)
		sample := func() {
			// Nothing may come between a comparison and what reads its flags.
			if n := len(instrs); s.total > 0 && (n == 0 || f.ClassOf(instrs[n-1].Dst) != lir.Flags) {
				instrs, s, changed = append(instrs, lir.Instr{Op: lir.Sample, Pos: s.costliest.pos}), stretch{}, true
			}
		}
		for _, in := range b.Instrs {
			here := s.last.line
			if in.Pos != 0 {
				at, _ := files.Inlined(in.Pos)
				position := files.Position(in.Pos)
				here = line{position.File, position.Line, at.Call}
			}
			leaves := in.Is(lir.Calls) || in.Op == lir.Ret
			if s.total >= spacing && (here != s.last.line || leaves) || in.Is(lir.Ends) && endsRound(b) && (!sampledIn(instrs) || s.total >= spacing/2) {
				sample()
			}
			if instrs = append(instrs, in); in.Pos != 0 {
				s.add(here, in.Pos, cycles(&in))
			}
		}
		b.Instrs = instrs
		for _, e := range b.Edges {
			if e.To.ID > b.ID && !b.Cold && s.total > starts[e.To.ID].total {
				starts[e.To.ID] = s
			}
		}
	}
	return changed
}

func (s *stretch) add(at line, pos source.Pos, cost int) {
	if at != s.last.line {
		s.last = lineCost{at, pos, 0}
	}
	s.total += cost
	if s.last.cost += cost; s.last.cost >= s.costliest.cost {
		s.costliest = s.last
	}
}

// cycles is a rough guess. What Go does for a call of the runtime is sampled there.
func cycles(in *lir.Instr) int {
	switch in.Op {
	case lir.Div, lir.Mod, lir.FDiv, lir.FSqrt:
		return 8
	case lir.Load, lir.Mul, lir.FMul, lir.FAdd, lir.FSub, lir.Alloc:
		return 2
	}
	return 1
}

func endsRound(b *lir.Block) bool {
	for _, e := range b.Edges {
		if e.To.ID <= b.ID {
			return true
		}
	}
	return false
}

func sampledIn(instrs []lir.Instr) bool {
	for i := range instrs {
		if instrs[i].Op == lir.Sample {
			return true
		}
	}
	return false
}
