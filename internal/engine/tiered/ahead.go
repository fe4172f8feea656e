package tiered

import (
	"cmp"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/hkc/hkc/irdefs/mir"
)

// lowerAhead lowers functions on another goroutine until stop is called. It starts with the
// largest, which would hold up the run the longest, and leaves the small ones to the run.
func (p *Program) lowerAhead() (stop func()) {
	var stopped atomic.Bool
	var helper sync.WaitGroup
	code := p.Code()
	helper.Go(func() {
		largestFirst := func(a, b *mir.Func) int { return cmp.Compare(b.Size(), a.Size()) }
		for _, f := range slices.SortedStableFunc(slices.Values(p.Module.Funcs), largestFirst) {
			if !stopped.Load() {
				code.Prepare(f.Index)
			}
		}
	})
	return func() {
		stopped.Store(true)
		helper.Wait()
	}
}
