package driver

import (
	"context"

	"github.com/hkc/hkc/internal/engine/image"
	"github.com/hkc/hkc/internal/runtime/library"
	"github.com/hkc/hkc/internal/runtime/process"
	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/source"
	"github.com/hkc/hkc/workbench"
)

// A Process is the host, the arguments and the limits of one run.
type Process struct {
	Host library.Host
	Args []string

	// MaxSteps, if not zero, limits an evaluator. The VM counts no steps.
	MaxSteps int64

	// Owned says that the OS process exists only to run the program, so the run may
	// handle signals and end the process.
	Owned bool
	// Abandoned, if not nil, is called from another goroutine before such a run ends the process.
	Abandoned func()

	// Sampler, if not nil, profiles a run of machine code or of the VM.
	Sampler *library.Sampler
}

// An Engine runs a unit, and leaves it as it was. An error in the program is
// part of the result. The returned error is a [*crash.Error] or the context's error.
type Engine func(context.Context, *workbench.Unit, Process) (Result, error)

// A Result is how a run ended.
type Result struct {
	Code  int
	Error *rt.Error // if one was not caught
	Steps int64

	files *source.Set
}

// Position returns where the error arose.
func (r Result) Position() source.Position {
	if pos := r.Error.Trace.Pos(); pos != 0 {
		return r.files.Position(source.Pos(pos))
	}
	return source.Position{}
}

// Report returns the error with its source line and trace, or "" for none.
func (r Result) Report(colour bool) string {
	if r.Error == nil {
		return ""
	}
	return r.Error.Render(image.Locator(r.files), colour)
}

func (p Process) config(ctx context.Context, unit *workbench.Unit) library.Config {
	config := library.Config{Host: p.Host, Args: p.Args, Env: unit.Env, Context: ctx, Sampler: p.Sampler}
	if p.Owned {
		config.Watch = func(signalled, outOfMemory func()) (stop func()) {
			return process.Watch(p.abandoning(signalled), p.abandoning(outOfMemory))
		}
	}
	return config
}

func (p Process) abandoning(first func()) func() {
	return func() {
		if first(); p.Abandoned != nil {
			p.Abandoned()
		}
	}
}
