// Package parallel shares numbered jobs among goroutines.
package parallel

import (
	"cmp"
	"sync"
	"sync/atomic"

	"github.com/hkc/hkc/internal/util/crash"
)

// Do runs the jobs from 0 up to count on at most so many workers, which are numbered from 0. The
// caller's goroutine is the first. Jobs start in order, and none starts once one has returned
// false, so every job before that one is done. A panic in a job stops them likewise, and Do
// returns it as a [*crash.Error].
func Do(workers, count int, job func(worker, i int) (goOn bool)) error {
	var taken atomic.Int64
	var stopped atomic.Bool
	crashes := make([]error, max(min(workers, count), 1))
	work := func(worker int) {
		defer stopped.Store(true)
		defer crash.Guard(&crashes[worker])
		for !stopped.Load() {
			if i := int(taken.Add(1)) - 1; i >= count || !job(worker, i) {
				return
			}
		}
	}
	var others sync.WaitGroup
	for worker := 1; worker < len(crashes); worker++ {
		others.Go(func() { work(worker) })
	}
	work(0)
	others.Wait()
	return cmp.Or(crashes...)
}
