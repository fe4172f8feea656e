// Package library implements the built-ins that package builtin declares, and
// holds the state of a run: its arguments, its variables and its pending output.
//
// An engine makes a [Runtime], sets its Engine hook, and hands its entry point
// to [Runtime.Main]. The library reaches the world outside only through the [Host]
// that it is given, so a pass may use it to fold constants.
package library

import (
	"context"
	"io"
	"maps"
	"regexp"
	"sync/atomic"

	"github.com/hkc/hkc/internal/runtime/rt"
)

// Config describes one run of a program. The zero Config has no input and
// no files, and discards its output, which suits a constant folder.
type Config struct {
	Host    Host
	Classes []rt.Class
	Args    []string          // the program's arguments
	Env     map[string]string // variables set for this run only, over the host's

	// Context cancels the run, at the engine's next [Runtime.Poll].
	Context context.Context
	// Watch, if not nil, guards the run from outside until stop is called. Before
	// it ends the process, it calls the one of its arguments that tells why.
	Watch func(signalled, outOfMemory func()) (stop func())

	// Sampler, if not nil, profiles the run.
	Sampler *Sampler

	Locate rt.Locator // for error reports
	Colour bool
}

// Runtime is the state of one run. It belongs to one goroutine; separate
// Runtimes share nothing.
type Runtime struct {
	rt.Runtime

	config    Config
	functions *table
	env       map[string]string
	stdout    output
	hasInput  bool // a line has been read, so a byte-order mark is no longer at the start
	chars     charIndexes
	patterns  map[string]*regexp.Regexp // those compiled lately
	cancelled atomic.Bool
	scratch   [maxFixedArgs]rt.Value // the arguments of the running built-in
}

// New returns a Runtime whose Engine is still to be set.
func New(config Config) *Runtime {
	if config.Host == nil {
		config.Host = noHost{}
	}
	if config.Context == nil {
		config.Context = context.Background()
	}
	r := &Runtime{Runtime: rt.NewRuntime(config.Classes), config: config, functions: functions(), env: map[string]string{}}
	r.stdout.to = config.Host.Stdout()
	r.stdout.byLine = config.Host.Interactive()
	maps.Copy(r.env, config.Env)
	if len(config.Args) > 0 {
		r.env[argsVariable] = r.ToJSON(stringArray(config.Args)).Str()
	}
	return r
}

// Poll fails if the run has been cancelled. An engine calls it now and then.
func (r *Runtime) Poll() {
	if r.cancelled.Load() {
		panic(rt.Cancelled())
	}
}

// Cancellable reports whether [Runtime.Poll] can ever fail.
func (r *Runtime) Cancellable() bool { return r.config.Context.Done() != nil }

// Run runs a program's entry point, writes out its output and closes its files.
// It returns the exit code, and the error if one was not caught.
func (r *Runtime) Run(entry func() rt.Value) (int, *rt.Error) {
	r.cancelled.Store(r.config.Context.Err() != nil)
	defer context.AfterFunc(r.config.Context, func() { r.cancelled.Store(true) })()
	if r.config.Watch != nil {
		defer r.config.Watch(func() { r.abandon(nil) }, func() { r.abandon(rt.OutOfMemory()) })()
	}
	defer r.config.Host.CloseAll()

	result, err := rt.Try(entry)
	if failure := r.stdout.flush(); failure != nil && (err == nil || err.Exited) {
		err = failure
	}
	switch {
	case err == nil:
		return exitCode(result), nil
	case err.Exited:
		return err.Code, nil
	}
	r.Describe(err)
	return 1, err
}

// RunUnder is [Runtime.Run] with another context, for a Runtime that runs several entries in turn.
func (r *Runtime) RunUnder(ctx context.Context, entry func() rt.Value) (int, *rt.Error) {
	r.config.Context = ctx
	return r.Run(entry)
}

// abandon writes out the pending output, and an error if there is one, while
// the program still runs on another goroutine. The process is about to end, so a
// failure to write goes unreported.
func (r *Runtime) abandon(err *rt.Error) {
	_ = r.stdout.flush()
	if err != nil {
		_, _ = io.WriteString(r.config.Host.Stderr(), err.Render(nil, r.config.Colour))
	}
}

// Main is [Runtime.Run], and also reports an uncaught error on standard error.
func (r *Runtime) Main(entry func() rt.Value) int {
	code, err := r.Run(entry)
	if err != nil {
		_, _ = io.WriteString(r.config.Host.Stderr(), err.Render(r.config.Locate, r.config.Colour)) // nowhere left to report to
	}
	return code
}

// exitCode returns the exit code of a program whose entry returned v.
func exitCode(v rt.Value) int {
	if v.IsInt() || v.IsBool() {
		return int(uint8(v.Int()))
	}
	return 0
}
