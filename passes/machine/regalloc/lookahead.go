package regalloc

import (
	"slices"

	"github.com/hkc/hkc/irdefs/cfg"
	"github.com/hkc/hkc/irdefs/lir"
)

// A lookahead is what the allocator guesses its choices from. Nothing in it affects
// whether the result is right.
type lookahead struct {
	starts []int32 // by block, and one for the end: the number of its first instruction

	// The numbers of the instructions that want variable v in a register are, in rising
	// order, uses[first[v]:first[v+1]].
	first, uses []int32

	defined []int32
	loopOf  []*loop

	feeds  []lir.Value    // by variable: a parameter that it is passed to
	wanted []lir.Location // by variable: the register that a call or its block wants it in
}

// A loop is the warm blocks of one.
type loop struct {
	header     int
	start, end int32

	alwaysCalls, mayCall bool
	pressure             [2]int        // the most values that are live at once: in general registers, and floats
	registers            lir.Registers // those that hold something at its head
}

func newLookahead(f *lir.Func, graph *cfg.Graph, liveIn [][]lir.Value) *lookahead {
	l := &lookahead{
		starts: make([]int32, len(f.Blocks)+1), first: make([]int32, f.NumVars()+2), defined: f.DefBlocks(),
		loopOf: make([]*loop, len(f.Blocks)), feeds: make([]lir.Value, f.NumVars()), wanted: make([]lir.Location, f.NumVars()),
	}
	for _, b := range f.Blocks {
		l.starts[b.ID+1] = l.starts[b.ID] + int32(len(b.Instrs))
	}
	l.eachUse(f, func(v lir.Value, _ int32) { l.first[v+2]++ })
	for v := 2; v < len(l.first); v++ {
		l.first[v] += l.first[v-1]
	}
	l.uses = make([]int32, l.first[len(l.first)-1])
	l.eachUse(f, func(v lir.Value, at int32) {
		l.uses[l.first[v+1]] = at
		l.first[v+1]++
	})
	l.findHints(f)
	l.findLoops(f, graph, liveIn)
	return l
}

func (l *lookahead) eachUse(f *lir.Func, visit func(v lir.Value, at int32)) {
	for _, b := range f.Blocks {
		at := l.starts[b.ID] - 1
		note := func(values []lir.Value) {
			for _, v := range values {
				if v.IsVar() {
					visit(v, at)
				}
			}
		}
		for i := range b.Instrs {
			at++
			note(b.Instrs[i].Args[:len(b.Instrs[i].Args)-siteOperands(&b.Instrs[i])])
		}
		for _, e := range b.Edges {
			note(e.Args)
		}
	}
}

// findHints goes backwards, so that the earliest use of a variable has the last word.
func (l *lookahead) findHints(f *lir.Func) {
	var fixed []lir.Location
	for _, b := range slices.Backward(f.Blocks) {
		for _, e := range b.Edges {
			for i, v := range e.Args {
				if v.IsVar() && v != e.To.Params[i] && (l.feeds[v] == lir.None || e.To.ID <= b.ID && !b.Cold) {
					l.feeds[v] = e.To.Params[i]
				}
			}
		}
		for i := len(b.Instrs) - 1; i >= 0 && !b.Cold; i-- {
			if in := &b.Instrs[i]; in.IsFixed() {
				fixed = f.Fixed(fixed[:0], in)
				for j, v := range in.Args {
					if v.IsVar() && int(l.defined[v]) == b.ID {
						l.wanted[v] = fixed[j]
					}
				}
			}
		}
	}
}

// maxHops is how far a hint is followed from parameter to parameter.
const maxHops = 6

// headedFor returns the register that a value will be wanted in, if one is known.
func (l *lookahead) headedFor(v lir.Value) lir.Location {
	for hops := 0; hops < maxHops && v != lir.None; hops, v = hops+1, l.feeds[v] {
		if l.wanted[v] != 0 {
			return l.wanted[v]
		}
	}
	return 0
}

func (l *lookahead) findLoops(f *lir.Func, graph *cfg.Graph, liveIn [][]lir.Value) {
	found := map[*cfg.Loop]*loop{}
	for id, natural := range graph.Loops() {
		b := f.Blocks[id]
		if natural == nil || b.Cold {
			continue
		}
		if natural.Header == id {
			found[natural] = &loop{header: id, start: l.starts[id]}
		}
		l.loopOf[id] = found[natural]
		calls := slices.ContainsFunc(b.Instrs, func(in lir.Instr) bool { return in.Is(lir.Calls) })
		var live [2]int
		for _, values := range [][]lir.Value{liveIn[id], b.Params} {
			for _, v := range values {
				live[bank(f.ClassOf(v))]++
			}
		}
		for ; natural != nil && found[natural] != nil; natural = natural.Parent {
			around := found[natural]
			around.end, around.mayCall = l.starts[id+1], around.mayCall || calls
			around.pressure = [2]int{max(around.pressure[0], live[0]), max(around.pressure[1], live[1])}
			around.alwaysCalls = around.alwaysCalls || calls && !slices.ContainsFunc(graph.Preds(natural.Header), func(p int32) bool {
				return int(p) >= natural.Header && !f.Blocks[p].Cold && !graph.Dominates(id, int(p))
			})
		}
	}
}

func bank(c lir.Class) int {
	if c == lir.Float {
		return 1
	}
	return 0
}

// far is the distance of a use that lies beyond the loop at hand.
const far = 1 << 28

// nextUse returns the number of the first instruction from one on that reads v.
func (l *lookahead) nextUse(v lir.Value, from int32) int32 {
	uses := l.uses[l.first[v]:l.first[v+1]]
	if at, _ := slices.BinarySearch(uses, from); at < len(uses) {
		return uses[at]
	}
	return far
}

// distance guesses how many instructions run, from a place in a block on, before v is read.
func (l *lookahead) distance(v lir.Value, b *lir.Block, place int) int32 {
	here := l.starts[b.ID] + int32(place)
	next, around := l.nextUse(v, here), l.loopOf[b.ID]
	if around == nil || next < around.end {
		return next - here
	}
	if again := l.nextUse(v, around.start); again < here && int(l.defined[v]) < around.header {
		return around.end - here + again - around.start
	}
	return far + next - here
}

// furthest returns the register, among some that are all taken, whose value is read last.
func (l *lookahead) furthest(among lir.Registers, holder *[64]lir.Value, b *lir.Block, place int) (victim int) {
	most := int32(-1)
	for r := range among.All {
		if d := l.distance(holder[r], b, place+1); d > most {
			victim, most = r, d
		}
	}
	return victim
}
