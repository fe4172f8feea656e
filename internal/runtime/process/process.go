// Package process is the policy of a process that exists to run one Hakorune
// program: how it collects garbage, and how it ends on a signal or when memory
// runs out. The hkc command and native executables use it. A Go program that
// embeds hkc keeps its own policy.
package process

import (
	"os"
	"time"

	"github.com/hkc/hkc/internal/runtime/addrspace"
)

// minMemory is what a program may use however low `ulimit -v` is. Go has
// reserved that much before the program starts.
const minMemory = 48 << 20

// flushTimeout bounds the last write of output, which blocks if nobody reads it.
const flushTimeout = time.Second

// Watch ends the process on a signal, or shortly before it exhausts `ulimit -v`,
// until stop is called. It first calls the one of its arguments that applies, on
// another goroutine, to write out what the program has printed.
func Watch(signalled, outOfMemory func()) (stop func()) {
	stopSignals := OnSignal(flushTimeout, signalled)
	if _, limited := addrspace.Available(); !limited {
		return stopSignals
	}
	stopped := make(chan struct{})
	go func() {
		for ticks := time.Tick(2 * time.Millisecond); mappedBytes() <= minMemory || addrspace.Fits(0); {
			select {
			case <-ticks:
			case <-stopped:
				return
			}
		}
		within(flushTimeout, outOfMemory)
		os.Exit(1)
	}()
	return func() {
		close(stopped)
		stopSignals()
	}
}

// within runs f, but waits for it no longer than timeout.
func within(timeout time.Duration, f func()) {
	done := make(chan struct{})
	go func() {
		f()
		close(done)
	}()
	select {
	case <-done:
	case <-time.After(timeout):
	}
}
