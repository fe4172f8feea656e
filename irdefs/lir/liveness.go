package lir

import "github.com/hkc/hkc/irdefs/cfg"

// LiveIn returns, by block ID, the variables from other blocks that are live at the
// start of each, in rising order. A move is no use of its operand. It takes time in
// proportion to its result.
func (f *Func) LiveIn(g *cfg.Graph) [][]Value {
	type entry struct {
		variable Value
		block    int32
	}
	var search cfg.Liveness
	var reads []int32
	defined, counts := f.DefBlocks(), make([]int32, len(f.Blocks))
	latest, list := f.outsideReads(defined)
	entries := make([]entry, 0, 2*len(list))
	for v, at := range latest {
		if at == 0 {
			continue
		}
		for reads = reads[:0]; at != 0; at = list[at-1].previous {
			reads = append(reads, list[at-1].block)
		}
		for _, block := range search.LiveIn(len(f.Blocks), g.Preds, int(defined[v]), reads) {
			entries = append(entries, entry{Value(v), block})
			counts[block]++
		}
	}
	live, space := make([][]Value, len(f.Blocks)), make([]Value, len(entries))
	for block, n := range counts {
		live[block], space = space[:0:n], space[n:]
	}
	for _, e := range entries {
		live[e.block] = append(live[e.block], e.variable)
	}
	return live
}

// A read is an entry in a linked list of the blocks that read one variable.
type read struct{ block, previous int32 }

// outsideReads lists the blocks, other than its own, that read each variable. A link is one
// more than an index into list, and latest holds the first link of each variable.
func (f *Func) outsideReads(defined []int32) (latest []int32, list []read) {
	latest, list = make([]int32, f.NumVars()), make([]read, 0, f.NumVars())
	for _, b := range f.Blocks {
		id := int32(b.ID)
		note := func(values []Value) {
			for _, v := range values {
				if v.IsVar() && defined[v] != id && (latest[v] == 0 || list[latest[v]-1].block != id) {
					list = append(list, read{id, latest[v]})
					latest[v] = int32(len(list))
				}
			}
		}
		for i := range b.Instrs {
			if b.Instrs[i].Op != Move {
				note(b.Instrs[i].Args)
			}
		}
		for _, e := range b.Edges {
			note(e.Args)
		}
	}
	return latest, list
}

// A Lifetimes says, for one block at a time, where each variable is last read.
type Lifetimes struct {
	LiveIn [][]Value

	last  []int32 // by variable: 1 + the place of its last use in the block
	noted []Value
}

// Lifetimes returns the lifetimes of the variables of f.
func (f *Func) Lifetimes(g *cfg.Graph) *Lifetimes {
	return &Lifetimes{LiveIn: f.LiveIn(g), last: make([]int32, f.NumVars())}
}

// Enter makes b the block that [Lifetimes.LiveAfter] speaks of.
func (l *Lifetimes) Enter(b *Block) {
	for _, v := range l.noted {
		l.last[v] = 0
	}
	l.noted = l.noted[:0]
	for i := range b.Instrs {
		if b.Instrs[i].Op != Move {
			l.note(b.Instrs[i].Args, i)
		}
	}
	for _, e := range b.Edges {
		l.note(e.Args, len(b.Instrs))
		l.note(l.LiveIn[e.To.ID], len(b.Instrs))
	}
}

func (l *Lifetimes) note(values []Value, place int) {
	for _, v := range values {
		if v.IsVar() {
			l.last[v], l.noted = int32(place+1), append(l.noted, v)
		}
	}
}

// LiveAfter reports whether v is a variable that is read after the instruction at
// a place in the block. The place -1 is the block's start.
func (l *Lifetimes) LiveAfter(v Value, place int) bool { return v.IsVar() && int(l.last[v]) > place+1 }
