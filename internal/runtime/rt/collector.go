package rt

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// TuneProcess sets up Go's stack limit and collector for a process that runs one
// Hakorune program. Only a main function should call it. The user's GOGC,
// GOMEMLIMIT and GOMAXPROCS take precedence.
func TuneProcess() {
	debug.SetMaxStack(1<<31 - 1)
	if os.Getenv("GOGC") == "" {
		// Giving up threads costs a twentieth of a start, so that waits for a collection.
		first := pace{percent: maxGCPercent, parallel: true}
		first.setGoal()
		first.reviseAfterCollection()
	}
}

// Go collects when the heap has doubled, which for a small heap is too often.
// Here it may triple, as long as that adds no more than gcHeadroom.
const (
	gcHeadroom   = 16 << 20
	maxGCPercent = 200 // Go never collects below 4 MB times this; 400 was no faster

	// Now and then a slow collection takes garbage for live, and triples that. So
	// a tiny heap has a ceiling as well.
	tinyHeap    = 4 << 20
	tinyCeiling = 24 << 20
)

// A pace is the collector's settings for one size of heap.
type pace struct {
	percent int
	tiny    bool

	// A small heap is collected on the program's own thread. Waking others takes
	// longer than the work, and on a busy machine the program runs on while they
	// wait: the sieve benchmark took 80 MB that way, and takes 14 MB this way.
	parallel bool
}

func paceFor(live uint64) pace {
	return pace{int(min(max(100*gcHeadroom/(live+1), 100), maxGCPercent)), live < tinyHeap, live > gcHeadroom}
}

func (p pace) setGoal() {
	debug.SetGCPercent(p.percent)
	switch {
	case os.Getenv("GOMEMLIMIT") != "":
	case p.tiny:
		debug.SetMemoryLimit(tinyCeiling)
	default:
		debug.SetMemoryLimit(heapRoom())
	}
}

func (p pace) apply() {
	p.setGoal()
	switch {
	case os.Getenv("GOMAXPROCS") != "":
	case p.parallel:
		runtime.SetDefaultGOMAXPROCS()
	default:
		runtime.GOMAXPROCS(1)
	}
	p.reviseAfterCollection()
}

func (p pace) reviseAfterCollection() {
	runtime.AddCleanup(new(*byte), func(p pace) {
		if next := paceFor(metric("/gc/heap/live:bytes")); next != p {
			next.apply()
		} else {
			p.reviseAfterCollection()
		}
	}, p)
}

func metric(name string) uint64 {
	sample := []metrics.Sample{{Name: name}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}
