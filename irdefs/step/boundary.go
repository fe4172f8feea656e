package step

import (
	"slices"
	"sync"

	"github.com/hkc/hkc/irdefs/cfg"
	"github.com/hkc/hkc/irdefs/op"
)

// Boundaries works out the boundary of each region of a function with mutable
// variables, and hands it to found, inner regions first.
//
// Only a variable that is declared before a region and assigned within it can
// be on the boundary. The region yields it if it is read later. A loop that can
// repeat carries it if it is read later or in the loop. "Later" goes by the
// order of the text, except that a read in a loop lasts until the end of every
// loop that starts after the variable is declared. That takes two walks and no sets of
// live variables, which would be quadratic. It misses only that a variable is
// overwritten before it is read, which prune-env sees.
func (f *Func) Boundaries(found func(s *Stmt, carriers, yields []op.Value)) {
	a := idleBoundaries.Get().(*boundaries)
	*a = boundaries{
		vars: cfg.Sized(a.vars, f.NumVars()), regions: cfg.Sized(a.regions, f.LastLabel+1),
		loops: a.loops[:0], assigned: a.assigned[:0], found: found,
	}
	for _, v := range f.Params {
		a.vars[v].declared = -1
	}
	a.measure(f.Body)
	a.collect(f.Body)
	idleBoundaries.Put(a)
}

var idleBoundaries = sync.Pool{New: func() any { return new(boundaries) }}

// A lifetime says where a variable is declared and read. Its times count
// statements in the order of the text.
type lifetime struct {
	declared  int32 // 0 until it is
	loopDepth int32 // at its declaration
	lastRead  int32
	readIn    int32 // the label of the last loop that starts after its declaration and reads it
	listedIn  int32 // the label of the last region that listed it as assigned
}

type span struct {
	start, end int32
	repeats    bool
}

type boundaries struct {
	vars     []lifetime
	regions  []span
	now      int32
	loops    []int32
	assigned []op.Value // a stack, with a segment for each open region
	found    func(s *Stmt, carriers, yields []op.Value)
}

func (a *boundaries) read(v op.Value) {
	if v.IsVar() {
		life := &a.vars[v]
		if life.lastRead = a.now; int(life.loopDepth) < len(a.loops) {
			life.readIn = a.loops[life.loopDepth]
		}
	}
}

func (a *boundaries) measure(body []Stmt) {
	for i := range body {
		s := &body[i]
		a.now++
		a.read(s.Cond)
		for _, v := range s.Args {
			a.read(v)
		}
		if life := &a.vars[s.Dst]; life.declared == 0 {
			life.declared, life.loopDepth = a.now, int32(len(a.loops))
		}
		if s.Kind == Repeat {
			a.regions[s.Region.Label].repeats = true
		}
		if s.Encloses() {
			a.measureRegion(s)
		}
	}
}

func (a *boundaries) measureRegion(s *Stmt) {
	r, outer := s.Region, len(a.loops)
	span := &a.regions[r.Label]
	span.start = a.now
	if s.Kind == Loop {
		a.loops = append(a.loops, int32(r.Label))
		span.repeats = len(r.Body) == 0 || !r.Body[len(r.Body)-1].Leaves()
	}
	a.measure(r.Body)
	a.measure(r.Else)
	a.now++
	span.end, a.loops = a.now, a.loops[:outer]
}

func (a *boundaries) collect(body []Stmt) {
	for i := range body {
		if s := &body[i]; s.Encloses() {
			a.collectRegion(s)
		} else if s.Dst != op.None {
			a.assigned = append(a.assigned, s.Dst)
		}
	}
}

func (a *boundaries) collectRegion(s *Stmt) {
	r, base := s.Region, len(a.assigned)
	a.collect(r.Body)
	a.collect(r.Else)

	span, outer := a.regions[r.Label], a.assigned[base:base]
	for _, v := range a.assigned[base:] {
		if life := &a.vars[v]; life.declared < span.start && life.listedIn != int32(r.Label) {
			life.listedIn, outer = int32(r.Label), append(outer, v)
		}
	}
	slices.Sort(outer)
	a.assigned = a.assigned[:base+len(outer)]

	var carriers, yields []op.Value
	for _, v := range outer {
		lastRead := max(a.vars[v].lastRead, a.regions[a.vars[v].readIn].end)
		if span.repeats && lastRead > span.start {
			carriers = append(carriers, v)
		}
		if lastRead > span.end {
			yields = append(yields, v)
		}
	}
	a.found(s, carriers, yields)
}
