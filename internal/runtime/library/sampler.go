package library

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/hkc/hkc/internal/runtime/rt"
)

// MaxSampledFrames is about how many of the newest calls a sample holds.
const MaxSampledFrames = 128

// A Sampler asks the engines of one run where they are. Another goroutine raises their flags,
// and the engine that is running answers at its next test of its own.
type Sampler struct {
	// Record gets the calls in progress, innermost first, on the run's goroutine. It must not
	// keep the slice.
	Record func([]rt.Frame)

	mutex   sync.Mutex
	engines []sampled
	frames  []rt.Frame
}

type sampled struct {
	due   *atomic.Int64
	calls func([]rt.Frame) []rt.Frame
}

// Attach adds an engine, whose calls are within those of the engines before it. The function
// appends them to a stack, innermost first.
func (s *Sampler) Attach(due *atomic.Int64, calls func([]rt.Frame) []rt.Frame) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.engines = append(s.engines, sampled{due, calls})
}

// Request asks for a sample. Any goroutine may call it.
func (s *Sampler) Request() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for _, e := range s.engines {
		e.due.Store(1)
	}
}

// Take is how an engine answers.
func (s *Sampler) Take() {
	s.frames = s.frames[:0]
	for _, e := range slices.Backward(s.engines) {
		if len(s.frames) < MaxSampledFrames {
			s.frames = e.calls(s.frames)
		}
	}
	s.Record(s.frames)
	for _, e := range s.engines {
		e.due.Store(0)
	}
}

// Sampler returns that of the run, or nil if it is not profiled.
func (r *Runtime) Sampler() *Sampler { return r.config.Sampler }
