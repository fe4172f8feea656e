package join

import "github.com/hkc/hkc/irdefs"

// Outline implements [irdefs.Outliner]. Edges cross the boundaries of fragments too.
func (f *Func) Outline() (blocks []irdefs.Outline) {
	index := map[*Cont]int{}
	for fragments, n := []*Fragment{f.Body}, 0; n < len(fragments); n++ {
		for _, k := range fragments[n].Conts {
			index[k], blocks = len(blocks), append(blocks, irdefs.Outline{Lines: len(k.Lets) + 1, Group: n})
			if k.Kind == Enter {
				fragments = append(fragments, k.Enters.Fragment)
			}
		}
	}
	f.Walk(func(k *Cont, within *Boundary) {
		for call := range k.Transfers() {
			if to, ok := index[k.Callee(call, within)]; ok {
				blocks[index[k]].To = append(blocks[index[k]].To, to)
			}
		}
	})
	return blocks
}
