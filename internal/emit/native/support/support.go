// Package support is the part of a native executable that is the same for every
// program: its start-up, its stack traces and a few helpers. Only generated code
// calls it.
package support

import (
	"encoding/binary"
	"errors"
	"math/bits"
	"os"
	"unsafe"

	"github.com/hkc/hkc/internal/runtime/host"
	"github.com/hkc/hkc/internal/runtime/library"
	"github.com/hkc/hkc/internal/runtime/process"
	"github.com/hkc/hkc/internal/runtime/rt"
)

// Program is the static description of a compiled program.
type Program struct {
	Classes []rt.Class
	Env     map[string]string

	Sites  []Site  // Sites[0] stands for no site
	Places []Place // Places[0] stands for no position
	Texts  []string

	siteAt  map[uintptr]int32 // what each program counter seen so far stands for
	isDying bool              // a fatal error is on its way up, with its trace complete

	untraced bool // a protect in progress will drop the trace of any error that it catches
}

// A Callback runs the function with a given index, which may nest depth further calls. It
// returns the halves of the result.
type Callback = func(depth, fn int, args []rt.Value) (unsafe.Pointer, int64)

// Start returns the runtime of the process.
func (p *Program) Start(callback Callback) *library.Runtime {
	process.KeepListening()
	process.TuneForRunning()
	r := library.New(library.Config{
		Host:    host.New(os.Stdin, os.Stdout, os.Stderr),
		Classes: p.Classes,
		Args:    os.Args[1:],
		Env:     p.Env,
		Watch:   process.Watch,
		Locate:  p.locate,
		Colour:  host.IsTerminal(os.Stderr) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb",
	})
	r.Depth = rt.MaxDepth
	r.Engine = func(fn int, args []rt.Value) rt.Value {
		depth := r.Depth
		r.Depth--
		result := rt.FromHalves(callback(depth-1, fn, args))
		r.Depth = depth
		return result
	}
	return r
}

// Main runs the function with the index entry, and ends the process.
func (p *Program) Main(r *library.Runtime, entry int) {
	os.Exit(r.Main(func() rt.Value {
		result := rt.FromHalves(p.Protect(false, func() (unsafe.Pointer, int64) { return r.Engine(entry, nil).Halves() }))
		if err := result.Failure(); err != nil {
			panic(err)
		}
		return result
	}))
}

// ErrTrap is raised where the passes have claimed that no run gets.
var ErrTrap = errors.New("hkc: the program has reached code that was compiled as unreachable")

// Int returns n. It keeps literals out of Go's constant arithmetic, which
// neither wraps nor rounds.
func Int(n int64) int64 { return n }

// Float is like [Int].
func Float(f float64) float64 { return f }

// Widen returns 1 for true, and 0 for false.
func Widen(b bool) int64 {
	if b {
		return 1
	}
	return 0
}

// MulHigh returns the upper half of the signed product.
func MulHigh(a, b int64) int64 {
	high, _ := bits.Mul64(uint64(a), uint64(b))
	return int64(high) - a>>63&b - b>>63&a
}

// Bytes2 returns the two bytes of a String that start at p, the first of them lowest.
func Bytes2(p unsafe.Pointer) int64 { return int64(binary.LittleEndian.Uint16((*[2]byte)(p)[:])) }

// Bytes4 is like [Bytes2].
func Bytes4(p unsafe.Pointer) int64 { return int64(binary.LittleEndian.Uint32((*[4]byte)(p)[:])) }

// Bytes8 is like [Bytes2].
func Bytes8(p unsafe.Pointer) int64 { return int64(binary.LittleEndian.Uint64((*[8]byte)(p)[:])) }

// NonNull returns v, and fails with a message if that is null.
func NonNull(v rt.Value, message string) rt.Value {
	if v.IsNull() {
		panic(rt.NewError(message))
	}
	return v
}

// OnHeap returns a new T that is never on the stack.
//
//go:noinline
func OnHeap[T any]() *T { return new(T) }
