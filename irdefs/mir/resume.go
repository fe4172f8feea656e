package mir

import (
	"github.com/hkc/hkc/irdefs/cfg"
	"github.com/hkc/hkc/irdefs/op"
)

// Resumed returns a function that does the rest of a call of f which has come to the start
// of a block, and the variables of f that are its arguments. This is how an engine takes
// over a long loop from another. The function has the given index, and is in no module.
//
// It copies what can be reached from the block without passing a block that dominates it.
// No variable there needs a new PHI: it is defined in the copy, or else before the block. An
// edge to a dominator, which is the head of an outer loop, leads to a further such copy.
func (f *Func) Resumed(at *Block, index int) (resumed *Func, inputs []op.Value) {
	r := &resumer{from: f, graph: f.Graph(), defined: f.DefBlocks(), params: map[op.Value]op.Value{}, regions: map[*Block]*region{}}
	r.to = &Func{Func: &op.Func{Decls: f.Decls, Index: index, Name: f.Name, Pos: f.Pos, Hidden: f.Hidden}}
	entry := r.to.Append(&Block{Pos: at.Pos})
	edge := Edge{To: r.block(r.region(at), at)}
	for _, phi := range at.Phis {
		edge.Args = append(edge.Args, r.param(phi))
	}
	entry.SetJump(edge)
	for i := 0; i < len(r.pending); i++ {
		p := r.pending[i]
		*p.region.blocks[p.block] = *p.block.Clone(
			func(v op.Value) op.Value { return r.value(p.region, v) },
			func(b *Block) *Block { return r.block(p.region, b) })
	}
	r.to.Tidy()
	return r.to, r.inputs
}

type resumer struct {
	from, to *Func
	graph    *cfg.Graph
	defined  []int32

	inputs  []op.Value
	params  map[op.Value]op.Value
	regions map[*Block]*region
	pending []pendingBlock
}

// A region is the copy of what can be reached from one block.
type region struct {
	start  *Block
	blocks map[*Block]*Block
	values map[op.Value]op.Value
}

type pendingBlock struct {
	region *region
	block  *Block
}

func (r *resumer) region(start *Block) *region {
	if r.regions[start] == nil {
		r.regions[start] = &region{start, map[*Block]*Block{}, map[op.Value]op.Value{}}
	}
	return r.regions[start]
}

// precedes reports whether a block has run before every arrival at a region.
func (r *resumer) precedes(id int, in *region) bool {
	return id != in.start.ID && r.graph.Dominates(id, in.start.ID)
}

func (r *resumer) block(in *region, b *Block) *Block {
	if r.precedes(b.ID, in) {
		in = r.region(b)
	}
	if in.blocks[b] == nil {
		in.blocks[b], r.pending = r.to.Append(&Block{}), append(r.pending, pendingBlock{in, b})
	}
	return in.blocks[b]
}

func (r *resumer) value(in *region, v op.Value) op.Value {
	switch {
	case v == op.None:
		return v
	case v.IsConst():
		return r.to.Intern(r.from.Const(v))
	case r.precedes(int(r.defined[v]), in):
		return r.param(v)
	case in.values[v] == op.None:
		in.values[v] = r.to.NewVar(r.from.VarName(v), r.from.TypeOf(v))
	}
	return in.values[v]
}

func (r *resumer) param(v op.Value) op.Value {
	if r.params[v] == op.None {
		r.params[v] = r.to.NewVar(r.from.VarName(v), r.from.TypeOf(v))
		r.inputs, r.to.Params = append(r.inputs, v), append(r.to.Params, r.params[v])
	}
	return r.params[v]
}
