package rt

import (
	"context"
	"io"
	"maps"
	"strings"
	"sync/atomic"
)

// Config describes one run of a program. The zero Config has no input and
// discards its output, which suits a constant folder.
type Config struct {
	Host    Host
	Classes []Class
	Args    []string          // the program's arguments
	Env     map[string]string // variables set for this run only, over the host's

	// Context cancels the run, at the engine's next [Runtime.Poll].
	Context context.Context
	// Watch, if not nil, guards the run from outside until stop is called. Before
	// it ends the process, it calls the one of its arguments that tells why.
	Watch func(signalled, outOfMemory func()) (stop func())

	Locate Locator // for error reports
	Colour bool
}

// Runtime is the state of one run. It belongs to one goroutine; separate
// Runtimes share nothing.
type Runtime struct {
	// Engine runs user function fn, for toString and getters. It may keep and
	// change args, which has one item for each parameter.
	Engine func(fn int, args []Value) Value
	// Depth is for the engine, to carry its count of calls across Engine.
	Depth int

	config    Config
	host      Host
	classes   []class
	env       map[string]string
	stdout    output
	cancelled atomic.Bool
	short     shortStrings
	scratch   [maxFixedArgs]Value // the arguments of the running built-in

	numbers           map[weakRef]int // of the instances displayed so far
	numbered, pruneAt int
}

// New returns a Runtime whose Engine is still to be set.
func New(config Config) *Runtime {
	if config.Host == nil {
		config.Host = NewHost(strings.NewReader(""), io.Discard, io.Discard)
	}
	if config.Context == nil {
		config.Context = context.Background()
	}
	r := &Runtime{config: config, host: config.Host, env: map[string]string{}}
	r.stdout.to = config.Host.Stdout()
	r.stdout.byLine = config.Host.Interactive()
	r.classes = make([]class, len(config.Classes))
	for id, c := range config.Classes {
		r.classes[id] = newClass(id, c)
	}
	maps.Copy(r.env, config.Env)
	if len(config.Args) > 0 {
		r.env[argsVariable] = r.toJSON(stringArray(config.Args))
	}
	return r
}

// Poll fails if the run has been cancelled. An engine calls it now and then.
func (r *Runtime) Poll() {
	if r.cancelled.Load() {
		panic(cancellation())
	}
}

func cancellation() *Error { return &Error{Message: CancelledMessage, Fatal: true} }

// Cancellable reports whether [Runtime.Poll] can ever fail.
func (r *Runtime) Cancellable() bool { return r.config.Context.Done() != nil }

// Run runs a program's entry point, writes out its output and closes its files.
// It returns the exit code, and the error if one was not caught.
func (r *Runtime) Run(entry func() Value) (int, *Error) {
	r.cancelled.Store(r.config.Context.Err() != nil)
	defer context.AfterFunc(r.config.Context, func() { r.cancelled.Store(true) })()
	if r.config.Watch != nil {
		defer r.config.Watch(func() { r.abandon(nil) }, func() { r.abandon(outOfMemory()) })()
	}
	defer r.host.CloseAll()

	result, err := Try(entry)
	if failure := r.stdout.flush(); failure != nil && (err == nil || err.Exited) {
		err = failure
	}
	switch {
	case err == nil:
		return ExitCode(result), nil
	case err.Exited:
		return err.Code, nil
	}
	return 1, err
}

// abandon writes out the pending output, and an error if there is one, while
// the program still runs on another goroutine. The process is about to end, so a
// failure to write goes unreported.
func (r *Runtime) abandon(err *Error) {
	_ = r.stdout.flush()
	if err != nil {
		_, _ = io.WriteString(r.host.Stderr(), err.Render(nil, r.config.Colour))
	}
}

// Main is [Runtime.Run], and also reports an uncaught error on standard error.
func (r *Runtime) Main(entry func() Value) int {
	code, err := r.Run(entry)
	if err != nil {
		_, _ = io.WriteString(r.host.Stderr(), err.Render(r.config.Locate, r.config.Colour)) // nowhere left to report to
	}
	return code
}

// ExitCode returns the exit code of a program whose entry returned v.
func ExitCode(v Value) int {
	if v.IsInt() || v.IsBool() {
		return int(uint8(v.Int()))
	}
	return 0
}
