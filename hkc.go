// Package hkc compiles and runs Hakorune programs.
//
// [Compile] and [Run] embed the compiler in a Go program. [Main] is the whole
// command line, for a binary that brings passes of its own; see package
// [registry] for how to write one. An [Extension] can also bring built-in
// functions and forms of --emit.
package hkc

import (
	"context"
	"embed"
	"io"

	"github.com/hkc/hkc/internal/driver"
	"github.com/hkc/hkc/internal/runtime/library"
	"github.com/hkc/hkc/internal/util/textfile"
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/source"
	"github.com/hkc/hkc/registry"
	"github.com/hkc/hkc/workbench"
)

//go:embed pipelines.toml
var pipelines string

// cases are the sources from which `hkc explain` computes its examples.
//
//go:embed golden
var cases embed.FS

// Main runs the hkc command line with some passes besides the built-in ones, and
// ends the process. It is short for [Extension.Main].
func Main(extra ...*registry.Pass) { Extension{Passes: extra}.Main() }

// Options say how to compile. The zero Options use the default pipeline, with
// the checker after every pass.
type Options struct {
	Pipeline string
	Config   string           // TOML, laid over the built-in pipelines
	Extra    []*registry.Pass // for Config to name
	Builtins []*Builtin

	// Warn asks for warnings, as `hkc check` does. They are among the diagnostics of an
	// error, or else in [Program.Warnings].
	Warn bool

	// Dir is the folder from which a relative file name starts. Empty stands
	// for the working directory.
	Dir string

	// VM runs the program on the bytecode VM. Otherwise it runs as machine code on
	// linux/amd64 and linux/arm64. Choose the VM if the process must make no executable
	// memory, or if its other goroutines keep Go's collector busy: machine code waits
	// while the collector marks, and the VM does not.
	VM bool

	// Runner's observers see the passes down to mir. Those below run on each function
	// when it is first called.
	Runner registry.Runner
}

// A Program is compiled and ready to run, any number of times and at once.
type Program struct {
	unit    *workbench.Unit
	engine  driver.Engine
	externs library.Externs
}

// Warnings returns those of the front end and of the passes, if [Options.Warn] was set.
func (p *Program) Warnings() source.Diagnostics { return p.unit.Warnings }

// MIR returns the program as it last was in mir, which the caller must not change.
func (p *Program) MIR() *mir.Module { return driver.MIR(p.unit) }

// Compile compiles the text of a file. The name appears in messages, and says
// where imports are; an extension such as .mir marks IR text.
//
// For faults in the text, also those that a pass reports, the error is a
// [source.Diagnostics]. For a fault in a pass it wraps a [*registry.Fault].
func Compile(ctx context.Context, name, text string, options Options) (*Program, error) {
	externs, err := declareAll(options.Builtins)
	if err != nil {
		return nil, err
	}
	hakorune := driver.Hakorune(pipelines, options.Extra...)
	driver.AddExterns(hakorune, externs)
	compiler, err := workbench.NewDriver(hakorune)
	if err != nil {
		return nil, err
	}
	if compiler, err = compiler.With("config", options.Config); err != nil {
		return nil, err
	}
	backend := driver.DefaultBackend()
	if options.VM {
		backend = driver.VM()
	}
	job, err := backend.Job(compiler, name, workbench.Choice{Pipeline: options.Pipeline})
	if err != nil {
		return nil, err
	}
	job.Dir, job.Runner, job.Warn = options.Dir, options.Runner, options.Warn
	if job.Text, err = textfile.Clean(name, text); err != nil {
		return nil, source.Diagnostics{{Message: err.Error()}}
	}
	unit, err := driver.Compile(ctx, job)
	if err != nil {
		return nil, err
	}
	return &Program{unit, backend.For(job.TextIR()).Engine, externs}, nil
}

// A Process is the arguments and the streams of one run. A nil stream is empty,
// or discards what is written. Files and the environment are the real ones.
type Process struct {
	Args           []string
	Stdin          io.Reader
	Stdout, Stderr io.Writer
}

// A RunError is an error that the program did not catch.
type RunError struct {
	Message  string
	Position source.Position
	Report   string // with the source line and the stack trace
}

func (e *RunError) Error() string {
	if e.Position.File == nil {
		return e.Message
	}
	return e.Position.String() + ": " + e.Message
}

// Run runs a program and returns its exit code. If the program fails, the code
// is 1 and the error is a [*RunError]. If ctx ends first, the error is that of ctx.
// For a fault in a pass below mir it wraps a [*registry.Fault].
//
// Run does not wait for a stream that blocks after ctx has ended, beyond one second
// for the last output. That Read or Write is left to finish on another goroutine.
func Run(ctx context.Context, program *Program, process Process) (int, error) {
	host := driver.CancellableHost(ctx, process.Stdin, process.Stdout, process.Stderr)
	result, err := program.engine(program.externs.In(ctx), program.unit, driver.Process{Host: host, Args: process.Args})
	if err != nil {
		return 1, err
	}
	if result.Error != nil {
		return result.Code, &RunError{result.Error.Message, result.Position(), result.Report(false)}
	}
	return result.Code, nil
}
