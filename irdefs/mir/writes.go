package mir

import (
	"github.com/hkc/hkc/irdefs/cfg"
	"github.com/hkc/hkc/irdefs/op"
)

// LoopWrites knows which places of mutable state each loop may write, in its
// own blocks or those of inner loops.
type LoopWrites map[loopWrite]bool

type loopWrite struct {
	loop  *cfg.Loop
	place op.Place
	some  bool // stands for any place at all
}

// LoopWrites surveys the loops, which are given by block.
func (f *Func) LoopWrites(loops []*cfg.Loop) LoopWrites {
	writes := LoopWrites{}
	for id, loop := range loops {
		for i := 0; loop != nil && i < len(f.Blocks[id].Instrs); i++ {
			in := &f.Blocks[id].Instrs[i]
			if effects := f.Effects(in); effects&op.Writes != 0 {
				for w := (loopWrite{loop: loop, place: f.Place(in, effects)}); w.loop != nil && !writes[w]; w.loop = w.loop.Parent {
					writes[w], writes[loopWrite{loop: w.loop, some: true}] = true, true
				}
			}
		}
	}
	return writes
}

// May reports whether a loop may write a place.
func (w LoopWrites) May(loop *cfg.Loop, place op.Place) bool {
	return w[loopWrite{loop: loop}] || w[loopWrite{loop, place, place.Everywhere()}]
}
