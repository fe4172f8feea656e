package lower

import (
	"maps"
	"slices"

	"github.com/hkc/hkc/irdefs/lir"
	"github.com/hkc/hkc/registry"
)

// FormSwitches turns a chain of comparisons of one word with constants that lie close
// together into a jump through a table.
//
//	  %2:bool = eq %x.1, 0
//	  branch %2, b1, b2
//	b2:                        =>   switch %x.1, 0, b9, b1, b3, ... cases(1, 2, ...)
//	  %3:bool = eq %x.1, 1
//	  branch %3, b3, b4
var FormSwitches = &registry.Pass{
	Name:    "form-switches",
	Doc:     "turn a chain of comparisons with close constants into a jump through a table",
	From:    lir.IR,
	To:      lir.IR,
	Breaks:  lir.IR.No(lir.Switch, lir.Jump),
	Options: []registry.Option{minCases, spread},
	Run:     registry.EachFunc(formSwitches).On(lir.Eq),
}

var minCases = &registry.Setting[int]{Name: "min-cases", Doc: "the fewest cases that get a table", Default: 5}

var spread = &registry.Setting[int]{Name: "spread", Doc: "the most entries that a table may have for each case, up to 256", Default: 16}

func formSwitches(c *registry.Context, f *lir.Func) (changed bool) {
	least, maxGap := max(minCases.Get(c), 2), min(max(spread.Get(c), 0), 256)
	if len(f.Blocks) <= least {
		return false
	}
	uses, chained := f.UseCounts(), make([]bool, len(f.Blocks))
	for id := range chained {
		head := f.Blocks[id]
		subject, _, ok := caseOf(f, head)
		if !ok || chained[id] {
			continue
		}
		cases, otherwise := map[int64]lir.Edge{}, lir.Edge{To: head}
		for b := head; ; b = otherwise.To {
			word, n, ok := caseOf(f, b)
			if !ok || word != subject || chained[b.ID] || b != head && (len(b.Params)+len(b.Instrs) > 2 || uses[b.Instrs[0].Dst] > 1) {
				break
			}
			if _, taken := cases[n]; !taken {
				cases[n] = b.Edges[0]
			}
			chained[b.ID], otherwise = true, b.Edges[1]
		}
		if numbers := slices.Sorted(maps.Keys(cases)); len(cases) >= least && uint64(numbers[len(cases)-1]-numbers[0]) < uint64(maxGap*len(cases)) {
			c.Remarkf(head.End().Pos, "%d cases become a table", len(cases))
			endInSwitch(f, head, subject, numbers, cases, otherwise)
			changed = true
		}
	}
	if changed {
		f.Tidy()
	}
	return changed
}

// caseOf returns the word and the constant that a block ends by comparing.
func caseOf(f *lir.Func, b *lir.Block) (word lir.Value, n int64, ok bool) {
	if body := b.Body(); b.End().Op == lir.Branch && len(body) > 0 {
		if test := &body[len(body)-1]; test.Op == lir.Eq && test.Dst == b.End().Args[0] {
			n, ok = f.WordOf(test.Args[1])
			return test.Args[0], n, ok
		}
	}
	return lir.None, 0, false
}

func endInSwitch(f *lir.Func, b *lir.Block, subject lir.Value, numbers []int64, cases map[int64]lir.Edge, otherwise lir.Edge) {
	b.End().Become(lir.Switch, subject, f.Word(numbers[0]))
	b.Edges, b.Cases = nil, make([]int32, numbers[len(numbers)-1]-numbers[0]+1)
	places := map[*lir.Block]int32{}
	place := func(e lir.Edge) int32 {
		if len(e.Args) > 0 { // another case may bring the same block other values
			e = lir.Edge{To: f.Append(lir.NewJump(b.End().Pos, lir.Edge{To: e.To, Args: slices.Clone(e.Args)}))}
		}
		if _, ok := places[e.To]; !ok {
			places[e.To], b.Edges = int32(len(b.Edges)), append(b.Edges, e)
		}
		return places[e.To]
	}
	place(otherwise)
	for _, n := range numbers {
		b.Cases[n-numbers[0]] = place(cases[n])
	}
}
