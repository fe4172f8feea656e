package mir

import (
	"github.com/hkc/hkc/irdefs/cfg"
	"github.com/hkc/hkc/irdefs/op"
)

// Graph returns the predecessors and dominators of the blocks, by ID.
func (f *Func) Graph() *cfg.Graph {
	g := &cfg.Graph{}
	g.Reset(len(f.Blocks))
	for _, b := range f.Blocks {
		for _, e := range b.Edges() {
			g.AddEdge(b.ID, e.To.ID)
		}
	}
	g.Finish()
	return g
}

// HasLoop reports whether some edge leads backwards.
func (f *Func) HasLoop() bool {
	for _, b := range f.Blocks {
		for _, e := range b.Edges() {
			if e.To.ID <= b.ID {
				return true
			}
		}
	}
	return false
}

// EdgeTo returns the edge from b to its successor to.
func (b *Block) EdgeTo(to *Block) *Edge {
	if b.Succs[0].To == to {
		return &b.Succs[0]
	}
	return &b.Succs[1]
}

// PredCounts returns how many edges lead to each block, by ID.
func (f *Func) PredCounts() []int32 {
	counts := make([]int32, len(f.Blocks))
	for _, b := range f.Blocks {
		for _, e := range b.Edges() {
			counts[e.To.ID]++
		}
	}
	return counts
}

// Defs holds the instruction that defines each variable. It is valid until
// instructions are inserted or removed.
type Defs []*op.Instr

// Defs returns the definitions of f.
func (f *Func) Defs() Defs { return f.DefsIn(nil) }

// DefsIn is [Func.Defs], reusing the memory of an earlier result.
func (f *Func) DefsIn(old Defs) Defs {
	defs := cfg.Sized(old, f.NumVars())
	for in := range f.Instrs() {
		if in.Dst != op.None {
			defs[in.Dst] = in
		}
	}
	return defs
}

// Of returns the instruction that defines v, or nil for a parameter, a PHI, a
// constant or a variable newer than the table.
func (d Defs) Of(v op.Value) *op.Instr {
	if v <= 0 || int(v) >= len(d) {
		return nil
	}
	return d[v]
}

// By returns the instruction that defines v if it has the given code.
func (d Defs) By(code op.Code, v op.Value) *op.Instr {
	if in := d.Of(v); in != nil && in.Op == code {
		return in
	}
	return nil
}

// UseCounts returns how often each variable is read.
func (f *Func) UseCounts() []int32 {
	counts := make([]int32, f.NumVars())
	count := func(values ...op.Value) {
		for _, v := range values {
			if v.IsVar() {
				counts[v]++
			}
		}
	}
	for _, b := range f.Blocks {
		for i := range b.Instrs {
			count(b.Instrs[i].Args...)
		}
		if b.Kind != Jump {
			count(b.Arg)
		}
		for _, e := range b.Edges() {
			count(e.Args...)
		}
	}
	return counts
}

// DefBlocks returns the ID of the block that defines each variable.
func (f *Func) DefBlocks() []int32 {
	defBlocks := make([]int32, f.NumVars())
	for _, b := range f.Blocks {
		for _, phi := range b.Phis {
			defBlocks[phi] = int32(b.ID)
		}
		for i := range b.Instrs {
			defBlocks[b.Instrs[i].Dst] = int32(b.ID)
		}
	}
	return defBlocks
}
