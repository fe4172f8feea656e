package process

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync/atomic"

	"github.com/hkc/hkc/internal/runtime/addrspace"
)

// Go collects whenever the heap has doubled, on every core. That suits a large heap. A smaller
// one gets more room between collections, since each marks all that is live, and generated
// code waits for it.
const (
	// The least room starts small and grows with each collection, since the first use of a page
	// costs a short run more than a few collections do.
	firstRoom, roomStep, lastRoom = 8 << 20, 4 << 20, 24 << 20

	// Up to this much room, the heap may triple.
	maxTripling = 96 << 20

	// A small heap is collected on the program's own thread: waking other threads takes longer
	// than the work, and on a busy machine the program goes on allocating while they wait.
	smallHeap = 12 << 20

	// Go's goal for the heap is at least this much times GOGC/100.
	goMinimumHeap = 4 << 20
)

// Most of what a compiler allocates stays live, so marking it costs more than fresh memory does.
const (
	// The first collection comes when a compilation would usually have ended.
	compilingRoom, roomPerSourceByte, maxCompilingRoom = 64 << 20, 128, 512 << 20

	compilingPercent = 400
)

// isRunning is set once compiling has ended.
var isRunning atomic.Bool

// TuneForCompiling lets the heap grow further between collections. A huge source keeps
// Go's default, which bounds its memory.
func TuneForCompiling(sourceBytes int) {
	if os.Getenv("GOGC") != "" || sourceBytes >= 8<<20 {
		return
	}
	if _, limited := addrspace.Available(); limited {
		debug.SetGCPercent(compilingPercent)
		return
	}
	room := min(compilingRoom+roomPerSourceByte*sourceBytes, maxCompilingRoom)
	debug.SetGCPercent(room / goMinimumHeap * 100)
	afterCollection(func() {
		if !isRunning.Load() {
			debug.SetGCPercent(compilingPercent)
		}
	})
}

// TuneForRunning sets Go's stack limit and collector for running a Hakorune
// program. The user's GOGC, GOMEMLIMIT and GOMAXPROCS take precedence, except that
// a memory limit gives way to a program that cannot fit in it.
func TuneForRunning() {
	isRunning.Store(true)
	debug.SetMaxStack(1<<31 - 1)
	if available, limited := addrspace.Available(); limited && os.Getenv("GOMEMLIMIT") == "" {
		// Collect before garbage fills the address space. The last quarter allows for fragmentation.
		debug.SetMemoryLimit(max(mappedBytes()+available*3/4, minMemory))
	}
	limit := debug.SetMemoryLimit(-1)
	if limit != noLimit {
		keepHeadroom(limit, limit)
	}
	if os.Getenv("GOGC") == "" {
		// Changing GOMAXPROCS adds 5% to start-up, so it waits for the first collection.
		first := pace{percent: 100 * firstRoom / goMinimumHeap, leastRoom: firstRoom, ceiling: noLimit, ownsLimit: limit == noLimit}
		debug.SetGCPercent(int(first.percent))
		afterCollection(first.retune)
	}
}

const noLimit = math.MaxInt64

var spareThread atomic.Bool

// KeepSpareThread lets another goroutine run at any moment while the program does, even on one core.
func KeepSpareThread() {
	spareThread.Store(true)
	runtime.GOMAXPROCS(max(runtime.GOMAXPROCS(0), 2))
}

// A pace is the collector's present settings. Each change of one stops the world.
type pace struct {
	percent, leastRoom int64
	oneThread          bool

	// A small heap gets its room from a high percentage, which would multiply a sudden rise in
	// what is live before the next retuning. So it also gets a memory limit, unless it has one.
	ceiling   int64
	ownsLimit bool
}

// retune suits the settings to what is live, now and after each later collection.
func (p pace) retune() {
	scanned := scannedBytes()
	small := scanned < smallHeap
	p.leastRoom = min(p.leastRoom+roomStep, lastRoom)
	if percent := percentFor(scanned, p.leastRoom); isFar(p.percent, percent) {
		p.percent = percent
		debug.SetGCPercent(int(percent))
	}
	ceiling := int64(noLimit)
	if small && p.ownsLimit {
		ceiling = overheadBytes() + scanned + lastRoom*4/3
	}
	if isFar(p.ceiling, ceiling) {
		p.ceiling = ceiling
		debug.SetMemoryLimit(ceiling)
	}
	if small != p.oneThread && os.Getenv("GOMAXPROCS") == "" && !spareThread.Load() {
		if p.oneThread = small; small {
			runtime.GOMAXPROCS(1)
		} else {
			runtime.SetDefaultGOMAXPROCS()
		}
	}
	afterCollection(p.retune)
}

// isFar reports whether a setting is far enough from the wanted one to be worth changing.
func isFar(present, wanted int64) bool { return max(wanted-present, present-wanted) > wanted/8 }

// percentFor returns the GOGC that gives a heap of so many bytes its room.
func percentFor(scanned, leastRoom int64) int64 {
	room := max(leastRoom, min(2*scanned, maxTripling), scanned)
	return min(100*room/max(scanned, 1), 100*(scanned+room)/goMinimumHeap)
}

// minHeadroom is the least that a program may allocate between two collections.
const minHeadroom = 4 << 20

// keepHeadroom raises Go's soft memory limit above the wanted one for as long as that leaves
// less than a quarter of the live heap free. Go would otherwise start each collection as the
// last one ends, and generated code, which waits while the collector marks, would never run.
func keepHeadroom(wanted, current int64) {
	afterCollection(func() {
		limit := max(wanted, overheadBytes()+metric("/gc/heap/live:bytes")+max(scannedBytes()/4, minHeadroom))
		if limit != current {
			debug.SetMemoryLimit(limit)
		}
		keepHeadroom(wanted, limit)
	})
}

// afterCollection calls f once, on another goroutine, after the next collection.
func afterCollection(f func()) { runtime.AddCleanup(new(*byte), func(f func()) { f() }, f) }

// scannedBytes returns the size of the live heap and the stacks, which each collection goes through.
func scannedBytes() int64 { return metric("/gc/heap/live:bytes") + metric("/gc/scan/stack:bytes") }

// overheadBytes returns what Go counts toward its memory limit besides the objects of the heap.
func overheadBytes() int64 {
	const heap = "/memory/classes/heap/"
	return mappedBytes() - metric(heap+"released:bytes") - metric(heap+"free:bytes") - metric(heap+"objects:bytes")
}

// mappedBytes returns how much memory Go has taken from the system.
func mappedBytes() int64 { return metric("/memory/classes/total:bytes") }

func metric(name string) int64 {
	sample := []metrics.Sample{{Name: name}}
	metrics.Read(sample)
	return int64(sample[0].Value.Uint64())
}
