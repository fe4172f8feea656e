package mir

import (
	"slices"

	"github.com/hkc/hkc/irdefs/cfg"
)

// Preheader returns the block through which control enters the loop of a
// header, if there is just one and it leads nowhere else.
func (f *Func) Preheader(graph *cfg.Graph, header *Block) (found *Block) {
	for _, p := range graph.Preds(header.ID) {
		if pred := f.Blocks[p]; !graph.Dominates(header.ID, pred.ID) {
			if found != nil || pred.Kind != Jump {
				return nil
			}
			found = pred
		}
	}
	return found
}

// AddPreheaders gives a [Func.Preheader] to each of the headers that lacks one,
// and reports whether any did. If so, block IDs have changed.
func (f *Func) AddPreheaders(graph *cfg.Graph, headers []*Block) bool {
	before := map[*Block]*Block{}
	for _, header := range headers {
		if f.Preheader(graph, header) != nil {
			continue
		}
		pre := &Block{}
		for _, phi := range header.Phis {
			pre.Phis = append(pre.Phis, f.NewVarLike(phi))
		}
		pre.SetJump(Edge{header, slices.Clone(pre.Phis)})
		for _, p := range graph.Preds(header.ID) {
			if !graph.Dominates(header.ID, int(p)) {
				f.Blocks[p].EdgeTo(header).To = pre
			}
		}
		before[header] = pre
	}
	if len(before) == 0 {
		return false
	}
	blocks := f.Blocks
	f.Blocks = make([]*Block, 0, len(blocks)+len(before))
	for _, b := range blocks {
		if pre := before[b]; pre != nil {
			f.Append(pre)
		}
		f.Append(b)
	}
	return true
}
