package lir

import "github.com/hkc/hkc/irdefs"

// Outline implements [irdefs.Outliner].
func (f *Func) Outline() []irdefs.Outline {
	blocks := make([]irdefs.Outline, len(f.Blocks))
	for i, b := range f.Blocks {
		blocks[i] = irdefs.Outline{Lines: len(b.Instrs)}
		for _, e := range b.Edges {
			if e.To != nil && uint(e.To.ID) < uint(len(blocks)) {
				blocks[i].To = append(blocks[i].To, e.To.ID)
			}
		}
	}
	return blocks
}
