package difftest

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/registry"
	"github.com/hkc/hkc/workbench"
)

// Any blocks may be copied, and any edge may lead to either twin.
func TestDuplicateKeepsBehaviour(t *testing.T) {
	scramble := &registry.Pass{
		Name: "scramble", From: mir.IR, To: mir.IR, Breaks: mir.IR.No(mir.Phi),
		Run: registry.EachFunc(func(_ *registry.Context, f *mir.Func) bool {
			random := rand.New(rand.NewPCG(uint64(f.Size()), 0))
			var region []*mir.Block
			for _, b := range f.Blocks[1:] {
				if random.IntN(2) == 0 {
					region = append(region, b)
				}
			}
			f.Duplicate(region, func(copies []*mir.Block) {
				twin := map[*mir.Block]*mir.Block{}
				for _, b := range region {
					twin[b], twin[copies[b.ID]] = copies[b.ID], b
				}
				for _, b := range f.Blocks {
					for i, e := range b.Edges() {
						if twin[e.To] != nil && random.IntN(2) == 0 {
							b.Succs[i].To = twin[e.To]
						}
					}
				}
			})
			return true
		}),
	}
	passes := []string{"@desugar", "@conditions", "@steps", "@join", "@simplify", "scramble"}
	route := InProcess("scrambled", plan(t, compiler(t, scramble), workbench.Choice{Passes: passes}))
	assert.Empty(t, Search{Count: 100, MaxFinds: 1, Routes: always(route)}.Run(t.Context()))
}
