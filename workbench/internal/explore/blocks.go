package explore

import (
	"strings"

	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/join"
	"github.com/hkc/hkc/irdefs/lir"
	"github.com/hkc/hkc/irdefs/mir"
)

// blocksOf returns the control-flow graph of a function, given its text, or nil
// if its IR is a tree. An edge that leads nowhere, in broken IR, is left out.
func blocksOf(f irdefs.Func, lines []irdefs.Line) (blocks []block) {
	switch f := f.(type) {
	case *mir.Func:
		blocks = mirBlocks(f)
	case *lir.Func:
		blocks = lirBlocks(f)
	case *join.Func:
		blocks = joinBlocks(f)
	}
	// At this point End is relative to the line of the label, and the blocks are in
	// the order of the text.
	next := 0
	for i, line := range lines {
		if next < len(blocks) && strings.HasSuffix(line.Text, ":") {
			blocks[next].Head, blocks[next].End = i, i+blocks[next].End
			next++
		}
	}
	return blocks
}

func mirBlocks(f *mir.Func) []block {
	blocks := make([]block, len(f.Blocks))
	for i, b := range f.Blocks {
		blocks[i] = block{End: len(b.Phis) + len(b.Instrs) + 1, To: []int{}}
		for _, e := range b.Edges() {
			if e.To != nil && uint(e.To.ID) < uint(len(blocks)) {
				blocks[i].To = append(blocks[i].To, e.To.ID)
			}
		}
	}
	return blocks
}

func lirBlocks(f *lir.Func) []block {
	blocks := make([]block, len(f.Blocks))
	for i, b := range f.Blocks {
		blocks[i] = block{End: len(b.Instrs), To: []int{}}
		for _, e := range b.Edges {
			if e.To != nil && uint(e.To.ID) < uint(len(blocks)) {
				blocks[i].To = append(blocks[i].To, e.To.ID)
			}
		}
	}
	return blocks
}

// joinBlocks draws edges across the boundaries of fragments too.
func joinBlocks(f *join.Func) (blocks []block) {
	index := map[*join.Cont]int{}
	for fragments, n := []*join.Fragment{f.Body}, 0; n < len(fragments); n++ {
		for _, k := range fragments[n].Conts {
			index[k], blocks = len(blocks), append(blocks, block{End: len(k.Lets) + 1, To: []int{}, Fragment: n})
			if k.Kind == join.Enter {
				fragments = append(fragments, k.Enters.Fragment)
			}
		}
	}
	f.Walk(func(k *join.Cont, within *join.Boundary) {
		for call := range k.Transfers() {
			if to, ok := index[k.Callee(call, within)]; ok {
				blocks[index[k]].To = append(blocks[index[k]].To, to)
			}
		}
	})
	return blocks
}
