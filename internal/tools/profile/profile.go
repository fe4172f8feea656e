// Package profile records where a running program spends its time, and reports that as a
// summary and in the format of pprof.
package profile

import (
	"encoding/binary"
	"sync"
	"time"

	"github.com/hkc/hkc/internal/runtime/library"
	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/source"
)

// period is the time between two requests for a sample.
const period = time.Millisecond

// A Recorder samples one run.
type Recorder struct {
	library.Sampler

	files       *source.Set
	start, last time.Time
	stopped     chan struct{}

	// A signal stops the recorder while the program still runs.
	mutex  sync.Mutex
	stacks map[string]*Stack // by the positions of their calls
	order  []*Stack
	key    []byte
}

// A Profile is what a [Recorder] has seen.
type Profile struct {
	Start    time.Time
	Duration time.Duration
	Stacks   []Stack
}

// A Stack is some calls that were in progress, innermost first, and for how long.
type Stack struct {
	Calls   []Call
	Samples int64
	Time    time.Duration
}

// A Call is a function, inlined or not, and the line that it was at.
type Call struct {
	Func string
	File *source.File
	Line int
	Text string // of the line
}

// Start starts to request samples, which the run that gets the recorder's Sampler answers.
func Start(files *source.Set) *Recorder {
	now := time.Now()
	r := &Recorder{files: files, start: now, last: now, stopped: make(chan struct{}), stacks: map[string]*Stack{}}
	r.Record = r.record
	go func() {
		for ticks := time.Tick(period); ; {
			select {
			case <-ticks:
				r.Request()
			case <-r.stopped:
				return
			}
		}
	}()
	return r
}

// record charges a stack with all the time since the last sample, since a call of the
// library may outlast many requests.
func (r *Recorder) record(frames []rt.Frame) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.key = r.key[:0]
	for _, f := range frames {
		r.key = binary.LittleEndian.AppendUint32(r.key, uint32(f.Pos))
	}
	stack := r.stacks[string(r.key)]
	if stack == nil {
		stack = &Stack{Calls: r.calls(frames)}
		r.stacks[string(r.key)], r.order = stack, append(r.order, stack)
	}
	now := time.Now()
	stack.Samples, stack.Time, r.last = stack.Samples+1, stack.Time+now.Sub(r.last), now
}

// calls returns the frames that a stack trace would show.
func (r *Recorder) calls(frames []rt.Frame) (calls []Call) {
	var pos int32
	for _, f := range frames {
		if pos == 0 {
			pos = f.Pos
		}
		if !f.Hidden && pos != 0 {
			at := r.files.Position(source.Pos(pos))
			calls, pos = append(calls, Call{f.Func, at.File, at.Line, at.Text}), 0
		}
	}
	return calls
}

// Stop returns the profile. It may be called once, from any goroutine.
func (r *Recorder) Stop() Profile {
	close(r.stopped)
	r.mutex.Lock()
	defer r.mutex.Unlock()
	p := Profile{Start: r.start, Duration: time.Since(r.start)}
	for _, stack := range r.order {
		if len(stack.Calls) > 0 {
			p.Stacks = append(p.Stacks, *stack)
		}
	}
	return p
}
