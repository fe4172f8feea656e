package lower

import (
	"slices"

	"github.com/hkc/hkc/irdefs/cfg"
	"github.com/hkc/hkc/irdefs/lir"
	"github.com/hkc/hkc/registry"
)

// HoistChecks moves in front of a loop the checks that start each round and that no round
// changes, with the tests and loads that they need. The first round would have run them
// before any effect, so they fail just as they would have.
//
//	  jump b1                             %3:bool = same %n.1, tag.int
//	b1:                                   check %3 else ...
//	  %3:bool = same %n.1, tag.int   =>   jump b1
//	  check %3 else ...                 b1:
var HoistChecks = &registry.Pass{
	Name:   "hoist-checks",
	Doc:    "move checks that no round changes in front of their loop",
	From:   lir.IR,
	To:     lir.IR,
	Breaks: lir.IR.No(lir.Jump),
	Run:    registry.EachFunc(hoistChecks).On(lir.Check),
}

func hoistChecks(c *registry.Context, f *lir.Func) (changed bool) {
	if !f.HasBackEdge() {
		return false
	}
	graph := f.Graph()
	loops := graph.Loops()
	h := &hoister{f: f, loops: loops, defined: f.DefBlocks(), writes: f.LoopWrites(loops)}
	for id, loop := range loops {
		if loop == nil || loop.Header != id {
			continue
		}
		entries := slices.DeleteFunc(slices.Clone(graph.Preds(id)), func(p int32) bool { return loop.Contains(loops[p]) })
		if len(entries) == 1 && h.hoist(c, loop, f.Blocks[entries[0]].EdgeTo(f.Blocks[id])) {
			changed = true
		}
	}
	if changed {
		f.Tidy()
	}
	return changed
}

type hoister struct {
	f       *lir.Func
	loops   []*cfg.Loop
	defined []int32
	writes  map[*cfg.Loop]lir.Fields
}

// hoist moves instructions from the head of a loop onto the one edge that enters it.
func (h *hoister) hoist(c *registry.Context, loop *cfg.Loop, entry *lir.Edge) bool {
	header := entry.To
	moving := map[lir.Value]bool{}
	varies := func(v lir.Value) bool { return v.IsVar() && !moving[v] && loop.Contains(h.loops[h.defined[v]]) }
	stays := func(in *lir.Instr) bool {
		if in.Op == lir.Check { // its site gets the values of the first round
			return varies(in.Args[0]) || slices.ContainsFunc(in.Args, func(v lir.Value) bool { return varies(v) && !slices.Contains(header.Params, v) })
		}
		return in.Is(lir.Needed|lir.Allocates) || in.Op == lir.Load && h.writes[loop].Has(in.Field) || slices.ContainsFunc(in.Args, varies)
	}
	end := 0 // after the last check that moves
	for i := range header.Instrs {
		if in := &header.Instrs[i]; !stays(in) {
			if moving[in.Dst] = true; in.Op == lir.Check {
				end = i + 1
			}
		} else if in.Is(lir.Needed) {
			break
		}
	}
	if end == 0 {
		return false
	}
	before, place := h.f.Append(lir.NewJump(header.End().Pos, *entry)), 0
	header.Filter(func(in *lir.Instr) bool {
		if place++; place > end || stays(in) {
			return true
		}
		if in.Op == lir.Check {
			c.Remarkf(in.Pos, "a check moves out of the loop")
		}
		in.Args = arriving(*entry, in.Args)
		before.InsertBeforeEnd(*in)
		return false
	})
	*entry = lir.Edge{To: before}
	return true
}
