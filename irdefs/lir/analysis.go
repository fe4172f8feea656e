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
