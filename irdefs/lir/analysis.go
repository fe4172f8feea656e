package lir

import "github.com/hkc/hkc/irdefs/cfg"

// Graph returns the predecessors and dominators of the blocks, by ID.
func (f *Func) Graph() *cfg.Graph {
	g := &cfg.Graph{}
	f.fill(g)
	return g
}

func (f *Func) fill(g *cfg.Graph) (stray int, ordered bool) {
	g.Reset(len(f.Blocks))
	for _, b := range f.Blocks {
		for _, e := range b.Edges {
			g.AddEdge(b.ID, e.To.ID)
		}
	}
	return g.Finish()
}

// HasBackEdge reports whether some edge leads backwards, as one of each loop does.
func (f *Func) HasBackEdge() bool {
	for _, b := range f.Blocks {
		for _, e := range b.Edges {
			if e.To.ID <= b.ID {
				return true
			}
		}
	}
	return false
}

// PredCounts returns how many edges lead to each block, by ID.
func (f *Func) PredCounts() []int32 {
	counts := make([]int32, len(f.Blocks))
	for _, b := range f.Blocks {
		for _, e := range b.Edges {
			counts[e.To.ID]++
		}
	}
	return counts
}

// UseCounts returns how often each variable is read.
func (f *Func) UseCounts() []int32 {
	counts := make([]int32, f.NumVars())
	for _, b := range f.Blocks {
		b.Operands(func(v *Value) {
			if v.IsVar() {
				counts[*v]++
			}
		})
	}
	return counts
}

// Defs holds the instruction that defines each variable. It is valid until
// instructions are inserted or removed.
type Defs []*Instr

// Defs returns the definitions of f.
func (f *Func) Defs() Defs {
	defs := make(Defs, f.NumVars())
	for in := range f.Instrs() {
		defs[in.Dst], defs[in.Payload] = in, in
	}
	return defs
}

// Of returns the instruction that defines v, or nil for a parameter, a constant
// or a variable newer than the table.
func (d Defs) Of(v Value) *Instr {
	if v <= 0 || int(v) >= len(d) {
		return nil
	}
	return d[v]
}

// DefBlocks returns the ID of the block that defines each variable.
func (f *Func) DefBlocks() []int32 {
	blocks := make([]int32, f.NumVars())
	for _, b := range f.Blocks {
		for _, v := range b.Params {
			blocks[v] = int32(b.ID)
		}
		for i := range b.Instrs {
			blocks[b.Instrs[i].Dst], blocks[b.Instrs[i].Payload] = int32(b.ID), int32(b.ID)
		}
	}
	return blocks
}

// LiveIn returns, by block ID, the variables from other blocks that are live at the
// start of each, in rising order. A move is no use of its operand.
func (f *Func) LiveIn(g *cfg.Graph) [][]Value {
	defined := f.DefBlocks()
	uses := cfg.NewUses(f.NumVars())
	for _, b := range f.Blocks {
		note := func(values []Value) {
			for _, v := range values {
				if v.IsVar() && defined[v] != int32(b.ID) {
					uses.Add(int32(v), int32(b.ID))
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
	return cfg.LiveIn[Value](g, uses, defined)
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
