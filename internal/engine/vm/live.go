package vm

import (
	"slices"
	"sort"

	"github.com/hkc/hkc/irdefs/cfg"
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/op"
)

// A liveRange is the points of a function from one up to, but excluding, another. A
// block has a point for its PHIs, one for each instruction and one for its
// transfer. A read ends a range at its point, so the result of an instruction
// may take the register of an operand.
type liveRange struct{ from, to int32 }

// liveness knows where each variable may be live, in two degrees of detail.
//
// The extent of a variable is one range from its definition to its last read,
// stretched over each backward edge that leads into it. That is right for any
// graph in which definitions come first, and takes n log n time in all.
//
// Exact ranges take time for each block that a variable passes through, which
// summed over all variables is quadratic. They are found only on request, and
// only for variables whose extent is within a budget.
type liveness struct {
	*plan
	graph   cfg.Graph
	starts  []int32     // by block, and one more for the end
	extents []liveRange // by variable
	order   []op.Value
	depths  []int32 // by block: how many backward edges pass over it
	heads   []int32 // by block: the end of the last block that leads back to it, or 0

	reads    []read
	lastRead []int32 // by variable: 1 + an index in reads
	reach    []int32 // by block: how far the variable at hand is live, or 0
	readIn   []int32 // the blocks that read it
	search   cfg.Liveness
}

// A read is in a list with the others of its variable.
type read struct{ block, point, previous int32 }

// exactBudget is about how many blocks all searches for exact ranges may visit.
const exactBudget = 1 << 21

func (l *liveness) find(p *plan) {
	blocks := p.f.Blocks
	l.plan, l.order, l.reads = p, l.order[:0], l.reads[:0]
	l.extents, l.lastRead = cfg.Sized(l.extents, p.f.NumVars()), cfg.Sized(l.lastRead, p.f.NumVars())
	l.starts, l.depths = cfg.Sized(l.starts, len(blocks)+1), cfg.Sized(l.depths, len(blocks)+1)
	l.heads, l.reach = cfg.Sized(l.heads, len(blocks)), cfg.Sized(l.reach, len(blocks))
	l.graph.Reset(len(blocks))
	l.define(0, p.f.Params...)
	for _, b := range blocks {
		l.scan(b)
	}
	l.graph.Finish()
	for id := range blocks {
		if l.heads[id] > 0 {
			l.depths[id]++
			l.depths[l.blockAt(l.heads[id])]--
		}
		l.depths[id+1] += l.depths[id]
	}
	l.stretch()
}

func (l *liveness) define(point int32, values ...op.Value) {
	for _, v := range values {
		if v != op.None {
			l.extents[v] = liveRange{point, max(point+1, l.extents[v].to)}
			l.order = append(l.order, v)
		}
	}
}

func (l *liveness) scan(b *mir.Block) {
	point := l.starts[b.ID]
	visit := func(v op.Value) {
		l.extents[v].to = max(l.extents[v].to, point)
		l.reads = append(l.reads, read{int32(b.ID), point, l.lastRead[v]})
		l.lastRead[v] = int32(len(l.reads))
	}
	l.define(point, b.Phis...)
	for i := range b.Instrs {
		if point++; !l.vanishes(&b.Instrs[i]) {
			l.plan.reads(visit, b.Instrs[i].Args...)
			l.define(point, l.result(&b.Instrs[i]))
		}
	}
	point++
	l.plan.reads(visit, b.Arg)
	point++
	l.starts[b.ID+1] = point
	for _, e := range b.Edges() {
		l.plan.reads(visit, e.Args...)
		if l.graph.AddEdge(b.ID, e.To.ID); e.To.ID <= b.ID {
			l.heads[e.To.ID] = point
		}
	}
}

// blockAt returns the block that holds a point.
func (l *liveness) blockAt(point int32) int {
	return sort.Search(len(l.starts), func(i int) bool { return l.starts[i] > point }) - 1
}

// stretch goes backwards, so that loops holds exactly the backward edges whose
// targets follow the definition at hand, merged where they overlap.
func (l *liveness) stretch() {
	var loops []liveRange // last first
	next := len(l.heads) - 1
	for _, v := range slices.Backward(l.order) {
		extent := &l.extents[v]
		for ; l.starts[next] > extent.from; next-- {
			if loop := (liveRange{l.starts[next], l.heads[next]}); loop.to > 0 {
				for ; len(loops) > 0 && loops[len(loops)-1].from < loop.to; loops = loops[:len(loops)-1] {
					loop.to = max(loop.to, loops[len(loops)-1].to)
				}
				loops = append(loops, loop)
			}
		}
		if i := sort.Search(len(loops), func(i int) bool { return loops[i].from < extent.to }); i < len(loops) {
			extent.to = max(extent.to, loops[i].to)
		}
	}
}

// exact returns, in order, ranges that cover all points where v is live.
func (l *liveness) exact(v op.Value) []liveRange {
	extent := l.extents[v]
	first, last := l.blockAt(extent.from), l.blockAt(extent.to-1)
	if first == last || last-first > exactBudget/len(l.order)+8 {
		return []liveRange{extent}
	}
	l.reach[first], l.readIn = extent.from+1, l.readIn[:0]
	for at := l.lastRead[v]; at > 0; at = l.reads[at-1].previous {
		r := l.reads[at-1]
		l.reach[r.block], l.readIn = max(l.reach[r.block], r.point), append(l.readIn, r.block)
	}
	for _, block := range l.search.LiveIn(len(l.reach), l.graph.Preds, first, l.readIn) {
		for _, pred := range l.graph.Preds(int(block)) {
			l.reach[pred] = l.starts[pred+1]
		}
	}
	var ranges []liveRange
	for block := first; block <= last; block++ {
		if to := l.reach[block]; to > 0 {
			ranges, l.reach[block] = appendRange(ranges, liveRange{max(l.starts[block], extent.from), to}), 0
		}
	}
	return ranges
}

// appendRange adds a range that starts at or after the end of the others.
func appendRange(ranges []liveRange, s liveRange) []liveRange {
	if last := len(ranges) - 1; last >= 0 && ranges[last].to == s.from {
		ranges[last].to = s.to
		return ranges
	}
	return append(ranges, s)
}
