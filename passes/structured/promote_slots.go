package structured

import (
	"slices"

	"github.com/hkc/hkc/irdefs/cfg"
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/registry"
)

// PromoteSlots replaces slots by SSA variables, after Cytron et al.: a slot gets
// a PHI on the iterated dominance frontier of its stores, and a walk of the
// dominator tree gives each load the value last stored. A slot that is only read
// in the block that has just stored it gets no PHI. In a large function, neither
// does a block outside the part of the dominator tree in which a slot is used.
//
//	  store #0 0                  jump b1
//	  jump b1                   b1:
//	b1:                           %i.5 = phi [b0: 0], [b1: %4]
//	  %i.3 = load #0       =>     %i.3 = copy %i.5
//	  %4 = add %i.3, 1            %4 = add %i.3, 1
//	  store #0 %4                 jump b1
//	  jump b1
var PromoteSlots = &registry.Pass{
	Name:        "promote-slots",
	Doc:         "replace variable slots by SSA variables and PHIs",
	From:        mir.IR,
	To:          mir.IR,
	Establishes: mir.SSA.Invariants(),
	Breaks:      mir.IR.No(mir.Phi),
	Run:         registry.EachFunc(promoteSlots).On(op.Load, op.Store),
}

type slot struct {
	name     string
	stores   []int32 // the blocks that store it
	exposed  []int32 // the blocks that load it before storing it
	contents op.Value
}

func promoteSlots(_ *registry.Context, f *mir.Func) bool {
	slots, ordered := findSlots(f)
	if len(ordered) == 0 {
		return false
	}
	graph := f.Graph()
	renameSlots(f, graph, slots, placePhis(f, graph, ordered))
	f.Filter(func(in *op.Instr) bool {
		if in.Op == op.Store && in.Dst != op.None {
			in.BecomeCopy(op.Null)
		}
		return in.Op != op.Store
	})
	return true
}

func findSlots(f *mir.Func) (slots map[int32]*slot, ordered []*slot) {
	slots = map[int32]*slot{}
	for _, b := range f.Blocks {
		for i := range b.Instrs {
			in := &b.Instrs[i]
			if in.Op != op.Load && in.Op != op.Store {
				continue
			}
			s := slots[in.Int]
			if s == nil {
				s = &slot{contents: op.Null}
				slots[in.Int], ordered = s, append(ordered, s)
			}
			stored := len(s.stores) > 0 && int(s.stores[len(s.stores)-1]) == b.ID
			if in.Op == op.Load && in.Dst != op.None {
				if s.name = f.VarName(in.Dst); !stored {
					s.exposed = append(s.exposed, int32(b.ID))
				}
			} else if in.Op == op.Store && !stored {
				s.stores = append(s.stores, int32(b.ID))
			}
		}
	}
	return slots, ordered
}

// maxUnpruned is the product of slots and blocks up to which dead PHIs are left
// for later passes to remove. Beyond it they would take quadratic memory.
const maxUnpruned = 10_000

// isScoped reports whether the first store of a slot comes before every load, as
// the declaration of a variable does. The slot is then dead in any block that
// the block of that store does not strictly dominate.
func (s *slot) isScoped(graph *cfg.Graph) bool {
	return len(s.stores) > 0 && !slices.ContainsFunc(s.exposed, func(b int32) bool { return !strictlyDominates(graph, s.stores[0], b) })
}

func strictlyDominates(graph *cfg.Graph, a, b int32) bool {
	return a != b && graph.Dominates(int(a), int(b))
}

// placePhis returns, for each block, the slots of the PHIs that it appended.
func placePhis(f *mir.Func, graph *cfg.Graph, slots []*slot) [][]*slot {
	frontiers, placed := graph.Frontiers(), make([][]*slot, len(f.Blocks))
	large := len(slots)*len(f.Blocks) > maxUnpruned
	for _, s := range slots {
		scoped := large && s.isScoped(graph)
		for work := s.stores; len(s.exposed) > 0 && len(work) > 0; work = work[1:] {
			for _, id := range frontiers[work[0]] {
				if scoped && !strictlyDominates(graph, s.stores[0], id) {
					continue
				}
				if has := placed[id]; len(has) == 0 || has[len(has)-1] != s {
					placed[id], work = append(has, s), append(work, id)
					f.Blocks[id].Phis = append(f.Blocks[id].Phis, f.NewVar(s.name, op.Any()))
				}
			}
		}
	}
	return placed
}

func renameSlots(f *mir.Func, graph *cfg.Graph, slots map[int32]*slot, placed [][]*slot) {
	type saved struct {
		block    int
		slot     *slot
		contents op.Value
	}
	var undo []saved
	for _, id := range graph.Preorder() {
		b := f.Blocks[id]
		for ; len(undo) > 0 && !graph.Dominates(undo[len(undo)-1].block, b.ID); undo = undo[:len(undo)-1] {
			undo[len(undo)-1].slot.contents = undo[len(undo)-1].contents
		}
		set := func(s *slot, v op.Value) { undo, s.contents = append(undo, saved{b.ID, s, s.contents}), v }
		for i, s := range placed[id] {
			set(s, b.Phis[len(b.Phis)-len(placed[id])+i])
		}
		for i := range b.Instrs {
			switch in := &b.Instrs[i]; in.Op {
			case op.Load:
				in.BecomeCopy(slots[in.Int].contents)
			case op.Store:
				set(slots[in.Int], in.Args[0])
			}
		}
		for i, e := range b.Edges() {
			for _, s := range placed[e.To.ID] {
				b.Succs[i].Args = append(b.Succs[i].Args, s.contents)
			}
		}
	}
}
