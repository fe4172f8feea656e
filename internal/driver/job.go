package driver

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/hkc/hkc/internal/front/loader"
	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/lir"
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/source"
	"github.com/hkc/hkc/registry"
)

// A Job is one file and how to compile it. Compiling is deterministic, so a job
// can be run again to look more closely at a fault.
type Job struct {
	Name, Text string
	Loader     loader.Options
	Plan       *registry.Plan
	Runner     registry.Runner

	// Lazy leaves the passes below mir to the engine, which runs them on each
	// function when it first needs it. No observer sees those.
	Lazy bool

	// Compiler made Plan from Choice. With these, an engine or an emitter can plan
	// further passes.
	Compiler Compiler
	Choice   Choice
}

// Job plans the compilation of a file, whose text the caller fills in.
func (c Compiler) Job(file string, choice Choice) (Job, error) {
	plan, err := c.Plan(file, choice)
	return Job{Name: file, Plan: plan, Compiler: c, Choice: choice}, err
}

// A Unit is a program at some stage of its compilation.
type Unit struct {
	Program  irdefs.Program
	Env      map[string]string // variables that the source sets for its run
	Warnings source.Diagnostics
	Job      Job // which loaded it

	lowered *mir.Module // what Program was made from, once it is below mir
	code    code        // see [Unit.HasMachineCode]
}

// MIR returns the program, or what it was before it left that IR. It is nil for
// a program that has never been in mir.
func (u *Unit) MIR() *mir.Module {
	if m, ok := u.Program.(*mir.Module); ok {
		return m
	}
	return u.lowered
}

// LIR returns the program, which must be in lir or mach.
func (u *Unit) LIR() *lir.Module { return u.Program.(*lir.Module) }

// keepMIR is an observer that notes the last program in mir.
func (u *Unit) keepMIR(e *registry.Event) error {
	if m, ok := e.Program.(*mir.Module); ok {
		u.lowered = m
	}
	return nil
}

// Load reads the source with its imports, or the IR text. Its error is a
// [source.Diagnostics] or a [*Crash].
func (j Job) Load() (unit *Unit, err error) {
	defer Guard(&err)
	if ir := TextIR(j.Name); ir != nil {
		files := &source.Set{}
		program, err := ir.Parse(files, files.Add(j.Name, j.Text))
		if err != nil {
			return nil, err
		}
		return &Unit{Program: program, Job: j}, nil
	}
	loaded, diagnostics := loader.Load(j.Name, j.Text, j.Loader)
	if err := diagnostics.Err(); err != nil {
		return nil, err
	}
	return &Unit{Program: loaded.Module, Env: loaded.Env, Warnings: diagnostics, Job: j}, nil
}

// Parse checks only the syntax of the job's own file. Of the unit, only the
// warnings are of use.
func (j Job) Parse() (unit *Unit, err error) {
	if TextIR(j.Name) != nil {
		return j.Load()
	}
	defer Guard(&err)
	diagnostics := loader.CheckSyntax(j.Name, j.Text)
	return &Unit{Warnings: diagnostics}, diagnostics.Err()
}

// Run takes a loaded unit through the plan, with some more observers. Faults in
// IR text are a [source.Diagnostics]; a fault in a pass is a [*Fault].
func (j Job) Run(ctx context.Context, unit *Unit, observers ...registry.Observer) error {
	files := unit.Program.Sources()
	j.Runner.Observers = slices.Concat(j.Runner.Observers, observers)
	plan, _ := j.split()
	if IsLow(plan.To) {
		j.Runner.Observers = append(j.Runner.Observers, unit.keepMIR)
	}
	program, err := j.Runner.Run(ctx, plan, unit.Program)
	unit.Program = program
	if err == nil {
		j.attachCode(unit)
	}

	if fault, ok := errors.AsType[*registry.Fault](err); ok {
		return &Fault{fault, files}
	}
	input, ok := errors.AsType[*registry.InputError](err)
	if !ok {
		return err
	}
	if TextIR(j.Name) == nil {
		return &Crash{Message: input.Error()} // the front end built a malformed tree
	}
	var diagnostics source.Diagnostics
	for _, v := range input.Violations {
		d := files.Errorf(v.Pos, "%s: in %s: %s", v.Invariant.Name, v.Func, v.Message)
		d.Hint = v.Invariant.Name + " means that " + v.Invariant.Doc
		diagnostics = append(diagnostics, d)
	}
	return diagnostics
}

// attachCode gives a unit that has been through the passes its machine code, if it may have any.
func (j Job) attachCode(unit *Unit) {
	if !j.mayRunAsMachineCode() {
		return
	}
	if _, rest := j.split(); rest != nil {
		unit.code = lazyCode(unit.MIR(), j.Runner.ForParts(rest))
	} else {
		unit.code = eagerCode(unit.LIR())
	}
}

// Compile is [Job.Load] and then [Job.Run].
func (j Job) Compile(ctx context.Context, observers ...registry.Observer) (*Unit, error) {
	unit, err := j.Load()
	if err != nil {
		return nil, err
	}
	return unit, j.Run(ctx, unit, observers...)
}

// A Fault is a fault in a pass, with the files that its positions refer to.
type Fault struct {
	*registry.Fault
	Files *source.Set
}

func (f *Fault) Unwrap() error { return f.Fault }

func (f *Fault) Error() string {
	if f.Panic != nil {
		return f.Fault.Error()
	}
	var text strings.Builder
	text.WriteString(f.Culprit() + " broke an invariant:")
	for _, v := range f.Violations {
		text.WriteString("\n  ")
		if at := f.position(v.Pos); at != "" {
			text.WriteString(at + ": ")
		}
		text.WriteString(v.Error())
	}
	return text.String()
}

// position spells out a position, or gives "" if the faulty pass left an invalid one.
func (f *Fault) position(pos source.Pos) string {
	defer func() { _ = recover() }()
	return f.Files.Position(pos).String()
}

// A Crash is a fault in hkc outside any pass.
type Crash struct {
	Message string
	Stack   string
}

func (c *Crash) Error() string { return c.Message }

// Guard, when deferred, turns a panic into a [*Crash].
func Guard(err *error) {
	if value := recover(); value != nil {
		*err = &Crash{fmt.Sprint(value), string(debug.Stack())}
	}
}
