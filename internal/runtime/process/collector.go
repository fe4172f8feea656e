package process

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"

	"github.com/hkc/hkc/internal/runtime/addrspace"
)

// Go collects whenever the heap has doubled, on every core. That suits a large
// heap. A small one may triple instead, and is collected on the program's own
// thread: waking other threads takes longer than the work, and on a busy machine
// the program goes on allocating while they wait for a core.
const (
	smallHeap        = 12 << 20
	smallHeapPercent = 200 // which also puts the first collection at 8 MB; 400 was no faster
	largeHeapPercent = 100
)

// TuneForCompiling lets the heap grow further between collections, since most of
// what a compiler allocates stays live. A huge source keeps Go's default, which
// bounds its memory.
func TuneForCompiling(sourceBytes int) {
	if os.Getenv("GOGC") == "" && sourceBytes < 8<<20 {
		debug.SetGCPercent(400)
	}
}

// TuneForRunning sets Go's stack limit and collector for running a Hakorune
// program. The user's GOGC, GOMEMLIMIT and GOMAXPROCS take precedence, except that
// a memory limit gives way to a program that cannot fit in it.
func TuneForRunning() {
	debug.SetMaxStack(1<<31 - 1)
	if available, limited := addrspace.Available(); limited && os.Getenv("GOMEMLIMIT") == "" {
		// Collect before garbage fills the address space. The last quarter allows for fragmentation.
		debug.SetMemoryLimit(max(mappedBytes()+available*3/4, minMemory))
	}
	if limit := debug.SetMemoryLimit(-1); limit != math.MaxInt64 {
		keepHeadroom(limit, limit)
	}
	if os.Getenv("GOGC") == "" {
		// Changing GOMAXPROCS adds 5% to start-up, so it waits for the first collection.
		debug.SetGCPercent(smallHeapPercent)
		afterCollection(func() { retune(isHeapSmall()) })
	}
}

// minHeadroom is the least that a program may allocate between two collections.
const minHeadroom = 4 << 20

// keepHeadroom raises Go's soft memory limit above the wanted one for as long as that leaves
// less than a quarter of the live heap free. Go would otherwise start each collection as the
// last one ends, and generated code, which waits while the collector marks, would never run.
func keepHeadroom(wanted, current int64) {
	afterCollection(func() {
		overhead := mappedBytes() - metric("/memory/classes/heap/released:bytes") -
			metric("/memory/classes/heap/free:bytes") - metric("/memory/classes/heap/objects:bytes")
		limit := max(wanted, overhead+metric("/gc/heap/live:bytes")+max(scannedBytes()/4, minHeadroom))
		if limit != current {
			debug.SetMemoryLimit(limit)
		}
		keepHeadroom(wanted, limit)
	})
}

// retune applies the settings for a small or a large heap, and keeps them up to date.
func retune(small bool) {
	percent, setThreads := largeHeapPercent, runtime.SetDefaultGOMAXPROCS
	if small {
		percent, setThreads = smallHeapPercent, func() { runtime.GOMAXPROCS(1) }
	}
	debug.SetGCPercent(percent)
	if os.Getenv("GOMAXPROCS") == "" {
		setThreads()
	}
	retuneOnChange(small)
}

// retuneOnChange waits for the heap to cross [smallHeap], since each change of
// a setting stops the world.
func retuneOnChange(small bool) {
	afterCollection(func() {
		if isHeapSmall() == small {
			retuneOnChange(small)
		} else {
			retune(!small)
		}
	})
}

// afterCollection calls f once, on another goroutine, after the next collection.
func afterCollection(f func()) { runtime.AddCleanup(new(*byte), func(f func()) { f() }, f) }

func isHeapSmall() bool { return scannedBytes() < smallHeap }

// scannedBytes returns the size of the live heap and the stacks, which each collection goes through.
func scannedBytes() int64 { return metric("/gc/heap/live:bytes") + metric("/gc/scan/stack:bytes") }

// mappedBytes returns how much memory Go has taken from the system.
func mappedBytes() int64 { return metric("/memory/classes/total:bytes") }

func metric(name string) int64 {
	sample := []metrics.Sample{{Name: name}}
	metrics.Read(sample)
	return int64(sample[0].Value.Uint64())
}
