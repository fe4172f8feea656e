package workbench

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/hkc/hkc/internal/util/crash"
	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/source"
	"github.com/hkc/hkc/registry"
)

// A Job is one file and how to compile it. Compiling is deterministic, so a job
// can be run again to look more closely at a fault.
type Job struct {
	Source
	Driver *Driver
	Plan   *registry.Plan
	Runner registry.Runner
}

// Job plans the compilation of a file, whose text the caller fills in.
func (d *Driver) Job(file string, choice Choice) (Job, error) {
	plan, err := d.Plan(file, choice)
	return Job{Source: Source{Name: file}, Driver: d, Plan: plan}, err
}

// A Unit is a program at some stage of its compilation.
type Unit struct {
	Program  irdefs.Program
	Env      map[string]string // variables that the source sets for its run
	Warnings source.Diagnostics

	// Job is the job that loaded the unit.
	Job Job
	// State is for what a backend's Compile hands to its Run.
	State any

	beforePostlude irdefs.Program
}

// In returns the program if it is in an IR, and otherwise nil. The program that went
// into [Compiler.Postlude] is kept too, so those passes must leave it whole.
func (u *Unit) In(ir *irdefs.IR) irdefs.Program {
	for _, p := range []irdefs.Program{u.Program, u.beforePostlude} {
		if p != nil && p.IR() == ir {
			return p
		}
	}
	return nil
}

// with returns the unit as it is at some point among its passes.
func (u *Unit) with(p irdefs.Program) *Unit { return &Unit{Program: p, Env: u.Env, Job: u.Job} }

// TextIR returns the IR whose text the job's file holds, or nil for source.
func (j Job) TextIR() *irdefs.IR { return j.Driver.TextIR(j.Name) }

// isIRText reports whether the program comes straight from an IR's parser, and so
// has not been checked.
func (j Job) isIRText() bool { return j.TextIR() != nil || j.Driver.compiler.FrontEnd == nil }

// Load reads the source or the IR text. For faults in it, the error is a
// [source.Diagnostics].
func (j Job) Load() (unit *Unit, err error) {
	defer crash.Guard(&err)
	load := j.Driver.compiler.FrontEnd
	if ir := j.TextIR(); ir != nil {
		load = OneFile(ir.Parse)
	} else if load == nil {
		load = OneFile(j.Driver.irs[0].Parse)
	}
	if unit, err = load(j.Source); err != nil {
		return nil, err
	}
	unit.Job = j
	return unit, nil
}

// Run takes a loaded unit through the plan, with some more observers. Faults in IR
// text and errors that a pass reports are a [source.Diagnostics]; a fault in a pass is a
// [*Fault]. If the job asks for warnings, those of the passes join the unit's.
func (j Job) Run(ctx context.Context, unit *Unit, observers ...registry.Observer) error {
	files := unit.Program.Sources()
	j.Runner.Observers = slices.Concat(j.Runner.Observers, observers)
	if j.Driver.inPostlude(j.Plan.To) {
		j.Runner.Observers = append(j.Runner.Observers, func(e *registry.Event) error {
			if e.Program.IR() == j.Driver.compiler.Postlude[0].From.IR {
				unit.beforePostlude = e.Program
			}
			return nil
		})
	}
	if j.Warn {
		j.Runner.Warn = func(found source.Diagnostics) { unit.Warnings = slices.Concat(unit.Warnings, found).Sorted() }
	}
	program, err := j.Runner.Run(ctx, j.Plan, unit.Program)
	unit.Program = program

	if found, ok := errors.AsType[source.Diagnostics](err); ok {
		return slices.Concat(unit.Warnings, found).Sorted()
	}
	if fault, ok := errors.AsType[*registry.Fault](err); ok {
		return &Fault{fault, files}
	}
	input, ok := errors.AsType[*registry.InputError](err)
	if !ok {
		return err
	}
	if !j.isIRText() {
		return &crash.Error{Message: input.Error()} // the front end built a malformed tree
	}
	var diagnostics source.Diagnostics
	for _, v := range input.Violations {
		d := files.Errorf(v.Pos, "%s: in %s: %s", v.Invariant.Name, v.Func, v.Message)
		d.Hint = v.Invariant.Name + " means that " + v.Invariant.Doc
		diagnostics = append(diagnostics, d)
	}
	return diagnostics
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
		if at := position(f.Files, v.Pos); at != "" {
			text.WriteString(at + ": ")
		}
		text.WriteString(v.Error())
	}
	return text.String()
}

// position spells out a position, or gives "" if a faulty pass left an invalid one.
func position(files *source.Set, pos source.Pos) string {
	defer func() { _ = recover() }()
	return files.Position(pos).String()
}
