// Package support is the part of a native executable that is the same for every
// program: its start-up, its stack traces and a few helpers. Only generated code
// calls it.
package support

import (
	"os"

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
}

// Function is generated code that takes the remaining depth and one argument.
type Function = func(depth int, arg rt.Value) rt.Value

// Method is generated code that takes the remaining depth and all its arguments.
type Method = func(depth int, args []rt.Value) rt.Value

// Start returns the runtime of the process. callback returns the user function
// with a given index, as far as the runtime can ask for it.
func (p *Program) Start(callback func(fn int) Method) *library.Runtime {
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
	r.Engine = func(fn int, args []rt.Value) rt.Value {
		depth := r.Depth
		result := callback(fn)(depth, args)
		r.Depth = depth
		return result
	}
	return r
}

// Main runs the program and ends the process.
func (p *Program) Main(r *library.Runtime, entry Function) {
	os.Exit(r.Main(func() rt.Value {
		result := p.Protect(entry, rt.MaxDepth, rt.Null())
		if err := result.Failure(); err != nil {
			panic(err)
		}
		return result
	}))
}

// Int returns n. It keeps literals out of Go's constant arithmetic, which
// neither wraps nor rounds.
func Int(n int64) int64 { return n }

// Float is like [Int].
func Float(f float64) float64 { return f }

// In reports whether bit n of mask exists and is set.
func In(n, mask int64) bool { return uint64(n) < 64 && mask>>(n&63)&1 != 0 }

// OnHeap returns a new T that is never on the stack.
//
//go:noinline
func OnHeap[T any]() *T { return new(T) }
