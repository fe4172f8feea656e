package encode

import (
	"sync/atomic"
	"unsafe"

	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/lir"
)

// A Context is the memory through which generated code and Go talk to each other. A
// register points to it. Go allocates it, so the collector sees the references in it.
//
// The use of unsafe is sound because generated code stores only references, or nil, in
// the fields that have pointer types.
type Context struct {
	Resume, Exit uintptr // the stubs that switch to generated code and back; Resume is first

	// SP is the address of the return address in the newest frame, while Go runs. A function
	// that starts below Limit asks Go for room first.
	SP, Limit uintptr

	GoSP, GoFP, GoPC uintptr // where Go was, while generated code runs

	Site   int64    // why generated code has stopped
	Result rt.Value // what it gets when it goes on

	// SampleDue is not zero while the profiler waits for code to stop.
	SampleDue atomic.Int64

	// Entries points to the address of each function. Masks points to a word for each, in
	// which bit i is set if argument register i holds a reference.
	Entries, Masks uintptr

	// ReturnsRef says whether the function that Go has called gives a reference.
	ReturnsRef int64

	// By register: what it held when generated code paused.
	Refs  [lir.FirstFloat]unsafe.Pointer
	Words [2 * lir.FirstFloat]uintptr

	Pools [numPools]Pool
}

// WantsSample reports whether the profiler waits. Go inlines the load only in a package that
// imports atomic itself.
func (c *Context) WantsSample() bool { return c.SampleDue.Load() != 0 }

// A Pool is objects of one shape and size, which Go has allocated for generated code to take.
type Pool struct {
	Count int64
	Items [PoolSize]unsafe.Pointer
}

// PoolSize is how many objects share the cost of one call of Go.
const PoolSize = 64

const (
	maxPooled = 16
	numPools  = 1 + maxPooled + int(lir.NumShapes-1)*(rt.MaxRoom+1)

	// Unpooled is the pool for all larger objects, which gets one at a time.
	Unpooled = 0
)

// PoolOf returns the pool that serves an alloc.
func PoolOf(shape lir.Shape, count int64) int {
	switch {
	case shape == lir.Values && count <= maxPooled:
		return int(count)
	case shape != lir.Values && count <= rt.MaxRoom:
		return 1 + maxPooled + int(shape-1)*(rt.MaxRoom+1) + int(count)
	}
	return Unpooled
}

const (
	wordBytes = 8

	// ValueBytes is the size of one value of the stack.
	ValueBytes = 2 * wordBytes

	// SmallFrame is the most values that a function may take without counting them when it
	// tests the limit. One that makes no calls does not even test it.
	SmallFrame = 32

	// RedZone is how many values below the limit generated code may so come to use.
	RedZone = 2*SmallFrame + 4
)

// layout serves only to name the fields of a Context.
var layout *Context

func inContext(offset uintptr) operand { return operand{kind: context, disp: int32(offset)} }

var (
	exitStub   = inContext(unsafe.Offsetof(layout.Exit))
	stackTop   = inContext(unsafe.Offsetof(layout.SP))
	stackLimit = inContext(unsafe.Offsetof(layout.Limit))
	goSP       = inContext(unsafe.Offsetof(layout.GoSP))
	goFP       = inContext(unsafe.Offsetof(layout.GoFP))
	goPC       = inContext(unsafe.Offsetof(layout.GoPC))
	siteNumber = inContext(unsafe.Offsetof(layout.Site))
	resultRef  = inContext(unsafe.Offsetof(layout.Result))
	resultWord = inContext(unsafe.Offsetof(layout.Result) + wordBytes)
	sampleDue  = inContext(unsafe.Offsetof(layout.SampleDue))
	entries    = inContext(unsafe.Offsetof(layout.Entries))
	masks      = inContext(unsafe.Offsetof(layout.Masks))
	returnsRef = inContext(unsafe.Offsetof(layout.ReturnsRef))
)

// savedRegister returns where a register that holds a class is kept during a pause.
func savedRegister(r int, c lir.Class) operand {
	if c == lir.Ref {
		return inContext(unsafe.Offsetof(layout.Refs) + uintptr(r)*wordBytes)
	}
	return inContext(unsafe.Offsetof(layout.Words) + uintptr(r)*wordBytes)
}

// poolCount returns the count of a pool. Its items follow.
func poolCount(pool int) operand {
	return inContext(unsafe.Offsetof(layout.Pools) + uintptr(pool)*unsafe.Sizeof(layout.Pools[0]))
}

// stackGuard is the offset of the word in a goroutine's descriptor that Go's runtime makes
// negative when it wants the goroutine to stop. Every Go function tests the same word.
const stackGuard = 2 * wordBytes
