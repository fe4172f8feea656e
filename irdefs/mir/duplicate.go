package mir

import (
	"cmp"
	"maps"
	"slices"

	"github.com/hkc/hkc/irdefs/cfg"
	"github.com/hkc/hkc/irdefs/op"
)

// CloneRegion returns a copy of each of some blocks, and a fresh variable for each that they
// define. Among the copies, edges lead to copies and operands read the fresh variables. The
// copies are not yet in the function; [Func.Duplicate] does the whole job.
func (f *Func) CloneRegion(region ...*Block) (copies map[*Block]*Block, fresh map[op.Value]op.Value) {
	copies, fresh = make(map[*Block]*Block, len(region)), map[op.Value]op.Value{}
	for _, b := range region {
		copies[b] = &Block{}
		for _, phi := range b.Phis {
			fresh[phi] = f.NewVarLike(phi)
		}
		for i := range b.Instrs {
			if dst := b.Instrs[i].Dst; dst != op.None {
				fresh[dst] = f.NewVarLike(dst)
			}
		}
	}
	value := func(v op.Value) op.Value { return cmp.Or(fresh[v], v) }
	for _, b := range region {
		*copies[b] = *b.Clone(value, func(to *Block) *Block { return cmp.Or(copies[to], to) })
	}
	return copies, fresh
}

// Duplicate copies some blocks other than the entry, lets rewire lead edges to the copies, and
// restores SSA form. It is what peeling, unrolling, unswitching and tail duplication need.
//
// An edge between two of the blocks leads, in the copies, from copy to copy. rewire gets the copy
// of each block by its ID, or nil. It may lead any edge to the copy of its target or back to
// the original, and turn a branch into a jump along one of its edges.
//
// A variable gets a PHI only where its two definitions meet and it is still needed. Blocks
// that cannot be reached are dropped.
func (f *Func) Duplicate(region []*Block, rewire func(copies []*Block)) {
	copies, fresh := f.CloneRegion(region...)
	byID := make([]*Block, len(f.Blocks))
	for _, b := range region {
		byID[b.ID] = f.Append(copies[b])
	}
	rewire(byID)
	f.Tidy()

	n := len(f.Blocks)
	r := &repair{Func: f, graph: f.Graph(), uses: f.Uses(), defined: f.DefBlocks(), atEnd: make([]op.Value, n), hasPhi: make([]bool, n)}
	for _, v := range slices.Sorted(maps.Keys(fresh)) {
		r.reconcile(v, fresh[v])
	}
	for _, in := range r.inputs { // only now, since this moves the operands that uses points to
		in.edge.Args = append(in.edge.Args, in.value)
	}
}

// A repair restores SSA form after some variables have gained a second definition.
type repair struct {
	*Func
	graph    *cfg.Graph
	uses     Uses
	defined  []int32 // by variable: its block, or zero if that is gone
	liveness cfg.Liveness
	inputs   []newInput

	// By block, for the variable in hand.
	atEnd  []op.Value
	hasPhi []bool
}

type newInput struct {
	edge  *Edge
	value op.Value
}

// reconcile makes each use of a variable, or of its twin, read the definition that reaches it.
func (r *repair) reconcile(v, twin op.Value) {
	uses, home, twinHome := slices.Concat(r.uses.Of(v), r.uses.Of(twin)), r.defined[v], r.defined[twin]
	reads := make([]int32, len(uses))
	for i, use := range uses {
		reads[i] = int32(use.Block.ID)
	}
	live := r.liveness.LiveIn(len(r.Blocks), func(id int) []int32 {
		if int32(id) == twinHome {
			return nil
		}
		return r.graph.Preds(id)
	}, int(home), reads)
	live = slices.DeleteFunc(live, func(id int32) bool { return id == twinHome })
	slices.Sort(live)

	r.atEnd[home], r.atEnd[twinHome] = v, twin
	for !r.propagate(v, live) {
	}
	for _, use := range uses {
		*use.Operand = r.atEnd[use.Block.ID]
	}
	for _, id := range live {
		if b := r.Blocks[id]; r.hasPhi[id] {
			b.Phis, r.hasPhi[id] = append(b.Phis, r.atEnd[id]), false
			for _, p := range r.graph.Preds(b.ID) {
				r.inputs = append(r.inputs, newInput{r.Blocks[p].EdgeTo(b), r.atEnd[p]})
			}
		}
	}
}

// propagate carries the definitions through the blocks where the variable is live, on the
// assumption that loops bring back what went in. It reports whether that was right.
func (r *repair) propagate(v op.Value, live []int32) (settled bool) {
	needsPhi := func(id, predsBelow int32) bool {
		differs := func(p int32) bool { return p < predsBelow && r.atEnd[p] != r.atEnd[id] }
		if r.hasPhi[id] || !slices.ContainsFunc(r.graph.Preds(int(id)), differs) {
			return false
		}
		r.hasPhi[id], r.atEnd[id] = true, r.NewVarLike(v)
		return true
	}
	for _, id := range live {
		if !r.hasPhi[id] {
			r.atEnd[id] = r.atEnd[r.graph.Preds(int(id))[0]]
			needsPhi(id, id)
		}
	}
	// A new PHI changes what the later blocks hold, so it ends the round.
	return !slices.ContainsFunc(live, func(id int32) bool { return needsPhi(id, int32(len(r.Blocks))) })
}
