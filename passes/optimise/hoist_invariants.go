package optimise

import (
	"maps"
	"slices"

	"github.com/hkc/hkc/irdefs/cfg"
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/registry"
)

// HoistInvariants moves in front of a loop what gives the same result in every
// round. An instruction that the loop might not have reached moves only if it
// is cheap and cannot fail. One that may fail moves only from the very start of
// the loop, where it would have failed first anyway. One that reads state moves
// only if the loop writes nothing that it reads.
//
//	  jump b1                         %4 = imul %w.1, %h.2
//	b1:                               jump b1
//	  %4 = imul %w.1, %h.2     =>   b1:
//	  %5 = iadd %sum.3, %4            %5 = iadd %sum.3, %4
var HoistInvariants = &registry.Pass{
	Name:   "hoist-invariants",
	Doc:    "move computations that no round changes in front of their loop",
	From:   mir.IR,
	To:     mir.IR,
	Breaks: mir.IR.No(mir.Phi),
	Run:    registry.EachFunc(hoistInvariants),
}

type hoister struct {
	f       *mir.Func
	varIn   []*cfg.Loop // by variable: the innermost loop that defines it
	writes  mir.LoopWrites
	hoisted map[*mir.Block][]op.Instr // by header
}

func hoistInvariants(c *registry.Context, f *mir.Func) bool {
	if !f.HasLoop() {
		return false
	}
	graph := f.Graph()
	loops := graph.Loops()
	if loops == nil {
		return false
	}
	h := &hoister{f, make([]*cfg.Loop, f.NumVars()), f.LoopWrites(loops), map[*mir.Block][]op.Instr{}}
	for v, defBlock := range f.DefBlocks() {
		h.varIn[v] = loops[defBlock]
	}
	for id, loop := range loops {
		if loop != nil {
			h.hoistFrom(c, f.Blocks[id], loop)
		}
	}
	if len(h.hoisted) == 0 {
		return false
	}
	headers := slices.SortedFunc(maps.Keys(h.hoisted), func(a, b *mir.Block) int { return a.ID - b.ID })
	if f.AddPreheaders(graph, headers) {
		graph = f.Graph()
	}
	for _, header := range headers {
		pre := f.Preheader(graph, header)
		pre.Instrs = append(pre.Instrs, h.hoisted[header]...)
	}
	return true
}

func (h *hoister) hoistFrom(c *registry.Context, b *mir.Block, loop *cfg.Loop) {
	first := b.ID == loop.Header // whether no effect has come yet in the round
	kept := b.Instrs[:0]
	for i := range b.Instrs {
		in := &b.Instrs[i]
		effects := h.f.Effects(in)
		anywhere := effects&^op.Reads == 0 && h.f.Cheap(in)
		if !anywhere && (!first || effects&^(op.Reads|op.Fails) != 0) || !h.invariant(in, effects, loop) {
			first, kept = first && effects&op.Needed == 0, append(kept, *in)
			continue
		}
		out := loop
		for anywhere && out.Parent != nil && h.invariant(in, effects, out.Parent) {
			out = out.Parent
		}
		if c.WantsRemarks() {
			c.Remarkf(in.Pos, "`%s` moves out of the loop", op.Name(in.Op))
		}
		header := h.f.Blocks[out.Header]
		h.hoisted[header], h.varIn[in.Dst] = append(h.hoisted[header], *in), out.Parent
	}
	b.Instrs = kept
}

func (h *hoister) invariant(in *op.Instr, effects op.Effects, loop *cfg.Loop) bool {
	for _, v := range in.Args {
		if v.IsVar() && loop.Contains(h.varIn[v]) {
			return false
		}
	}
	return effects&op.Reads == 0 || !h.writes.May(loop, h.f.Place(in, effects))
}
