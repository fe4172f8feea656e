package lower

import (
	"slices"

	"github.com/hkc/hkc/irdefs/builtin"
	"github.com/hkc/hkc/irdefs/cfg"
	"github.com/hkc/hkc/irdefs/lir"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/registry"
)

// ReserveItems tells the slow path of a push how many rounds are left, if each round of a
// counted loop pushes onto the same array. The array then grows once and to the right size.
//
//	b3 cold:                                    b3 cold:
//	  runtime builtin @ArrayBox.push %a, %v  =>   %7:word = sub %n.1, %i.2
//	  ...                                         runtime builtin @push-among %a, %7, %v
//	  %5:bool = lt %next.4, %n.1
var ReserveItems = &registry.Pass{
	Name:   "reserve-items",
	Doc:    "let an array that a counted loop fills grow to its final size at once",
	From:   lir.IR,
	To:     lir.IR,
	Breaks: lir.IR.No(lir.Add, lir.Sub),
	Run:    registry.EachFunc(reserveItems).On(lir.Runtime),
}

// A counter is a parameter of a loop's head that rises by one until it reaches a limit.
type counter struct {
	value, limit lir.Value
	inclusive    bool
}

func reserveItems(c *registry.Context, f *lir.Func) (changed bool) {
	if !f.HasBackEdge() || !slices.ContainsFunc(f.Blocks, startsWithSlowPush) {
		return false
	}
	graph, defined := f.Graph(), f.DefBlocks()
	loops := graph.Loops()
	counters := findCounters(f, loops, defined)
	for id, loop := range loops {
		b := f.Blocks[id]
		count, counted := counters[loop]
		if !counted || !startsWithSlowPush(b) {
			continue
		}
		push, tested := b.Instrs[0], id
		for tested != loop.Header && f.Blocks[tested].Cold {
			tested = graph.Idom(tested)
		}
		if array := push.Args[0]; !array.IsVar() || loop.Contains(loops[defined[array]]) || loops[tested] != loop || !inEveryRound(graph, loops, f.Blocks[tested]) {
			continue
		}
		c.Remarkf(push.Pos, "the array grows by the rounds that are left")
		left := lir.Instr{Op: lir.Sub, Dst: f.NewVar(lir.Word), Pos: push.Pos, Args: []lir.Value{count.limit, count.value}}
		added := []lir.Instr{left}
		if count.inclusive {
			added = append(added, lir.Instr{Op: lir.Add, Dst: f.NewVar(lir.Word), Pos: push.Pos, Args: []lir.Value{left.Dst, f.Word(1)}})
		}
		site := *push.Site
		site.Name, site.Types = builtin.PushAmong.Name(), slices.Insert(slices.Clone(site.Types), 1, op.Type{Kinds: op.Ints})
		push.Site, push.Args = &site, slices.Insert(slices.Clone(push.Args), 2, lir.IntTag, added[len(added)-1].Dst)
		b.Instrs, changed = slices.Concat(added, []lir.Instr{push}, b.Instrs[1:]), true
	}
	return changed
}

func startsWithSlowPush(b *lir.Block) bool {
	in := &b.Instrs[0]
	return b.Cold && in.Op == lir.Runtime && in.Site.Op == op.Builtin && in.Site.Name == builtin.ArrayPush.Name() && in.Site.Types[0].Only(op.Arrays)
}

// findCounters returns the counter of each loop that ends only by its test, or by an error.
func findCounters(f *lir.Func, loops []*cfg.Loop, defined []int32) map[*cfg.Loop]counter {
	defs, counters, exits := f.Defs(), map[*cfg.Loop]counter{}, map[*cfg.Loop]int{}
	for id, loop := range loops {
		b := f.Blocks[id]
		for _, e := range b.Edges {
			for left := loop; left != nil && !left.Contains(loops[e.To.ID]) && e.To.End().Op != lir.Trap; left = left.Parent {
				exits[left]++
			}
		}
		if loop == nil || b.End().Op != lir.Branch || b.Edges[0].To.ID != loop.Header || loop.Contains(loops[b.Edges[1].To.ID]) {
			continue
		}
		test, back := defs.Of(b.End().Args[0]), b.Edges[0]
		if test == nil || test.Op != lir.Lt && test.Op != lir.Le || test.Args[1].IsVar() && loop.Contains(loops[defined[test.Args[1]]]) {
			continue
		}
		step, at := defs.Of(test.Args[0]), slices.Index(back.Args, test.Args[0])
		if step != nil && at >= 0 && step.Op == lir.Add && step.Args[0] == back.To.Params[at] && step.Args[1] == f.Word(1) {
			counters[loop] = counter{step.Args[0], test.Args[1], test.Op == lir.Le}
		}
	}
	for loop, n := range exits {
		if n > 1 {
			delete(counters, loop)
		}
	}
	return counters
}
