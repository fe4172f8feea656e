package driver

import (
	"context"
	"fmt"
	"runtime"

	"github.com/hkc/hkc/internal/engine/eval"
	"github.com/hkc/hkc/internal/engine/interp"
	"github.com/hkc/hkc/internal/engine/jit"
	"github.com/hkc/hkc/internal/engine/vm"
	"github.com/hkc/hkc/internal/util/crash"
	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/irdefs/lir"
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/source"
	"github.com/hkc/hkc/passes/machine"
	"github.com/hkc/hkc/registry"
	"github.com/hkc/hkc/workbench"
)

// A Backend is an [Engine] that `--backend` can name.
type Backend struct {
	Name, Doc string

	// Input is the IR that the passes must give. If it is nil, no pass runs, and
	// the engine takes the file as it is written.
	Input *irdefs.IR
	// TrustsTypes says that a false type in the IR could corrupt memory.
	TrustsTypes bool

	Engine Engine

	// These are as in [workbench.Backend]. Without checked, semantics are not checked on b.
	title   string
	checked Engine
}

// Backends lists every backend, the default first. The flag's help and completion come from here.
func Backends() []Backend {
	all := []Backend{
		JIT(),
		VM(),
		{Name: "mir", Doc: "the reference's name for vm", Input: mir.IR, TrustsTypes: true, Engine: Execute},
		{Name: "eval", Doc: "run the file as it is written, with no pass", Engine: Evaluate},
	}
	if !jit.Tested {
		all[0], all[1] = all[1], all[0]
	}
	return all
}

// VM returns the backend that runs bytecode.
func VM() Backend {
	return Backend{Name: "vm", Doc: "run bytecode", Input: mir.IR, TrustsTypes: true, Engine: Execute, title: "the VM", checked: Execute}
}

// DefaultBackend returns the backend that runs a program unless another is named:
// machine code where that is tested and the system allows it, and otherwise the VM.
func DefaultBackend() Backend {
	if !jit.Tested {
		return VM()
	}
	b := JIT()
	b.Engine = runMachineCodeIfAllowed
	return b
}

// For returns the backend that stands in for b on the text of an IR, or b if that is
// nil. Nothing has proved the types that IR text states, so it goes to the evaluator,
// which tests them. No IR text becomes machine code.
func (b Backend) For(text *irdefs.IR) Backend {
	if text != nil && b.Input == lir.Machine {
		b = VM()
	}
	if text != nil && b.TrustsTypes && text != ast.IR {
		b.Engine = Evaluate
	}
	return b
}

// Job is [workbench.Driver.Job] for a program that is to run on b.
func (b Backend) Job(d *workbench.Driver, file string, choice workbench.Choice) (workbench.Job, error) {
	if err := d.Runnable(file); err != nil {
		return workbench.Job{}, err
	}
	choice.To = b.For(d.TextIR(file)).Input
	choice.Finished = choice.To == lir.Machine
	job, err := d.Job(file, choice)
	if err == nil && choice.Finished {
		err = requireHost(job.Plan)
	}
	return job, err
}

// describe returns b in the workbench's terms.
func (b Backend) describe() workbench.Backend {
	run := Engine(func(ctx context.Context, unit *workbench.Unit, p Process) (Result, error) {
		return b.For(unit.Job.TextIR()).Engine(ctx, unit, p)
	})
	checked := b.checked
	if checked == nil {
		checked = func(context.Context, *workbench.Unit, Process) (Result, error) {
			return Result{}, workbench.ErrUnavailable
		}
	}
	return workbench.Backend{
		Name: b.Name, Doc: b.Doc, Title: b.title, Input: b.Input,
		Plan: b.Job, Compile: Compile, Run: run.adapt(), Checked: checked.adapt(),
	}
}

// requireHost refuses a plan that makes code for another processor.
func requireHost(plan *registry.Plan) error {
	for _, step := range plan.Steps {
		name, _ := step.Options["processor"].(string)
		if step.Pass == machine.ChooseTarget && lir.TargetNamed(name) != nil && name != runtime.GOARCH {
			return fmt.Errorf("the option choose-target.processor asks for %s, but this is %s; --emit asm shows such code", name, runtime.GOARCH)
		}
	}
	return nil
}

// Execute is the [Engine] that runs MIR on the VM.
func Execute(ctx context.Context, unit *workbench.Unit, p Process) (result Result, err error) {
	defer crash.Guard(&err)
	result.files = unit.Program.Sources()
	result.Code, result.Error = vm.Compile(MIR(unit)).Run(p.config(ctx, unit))
	return result, ctx.Err()
}

// Evaluate is the [Engine] that runs any IR on its plain evaluator. A false
// type in the IR comes back as a [source.Diagnostics].
func Evaluate(ctx context.Context, unit *workbench.Unit, p Process) (result Result, err error) {
	defer crash.Guard(&err)
	result.files = unit.Program.Sources()
	if tree, ok := unit.Program.(*ast.Module); ok {
		result.Code, result.Error, result.Steps = eval.Run(tree, p.config(ctx, unit), p.MaxSteps)
		return result, ctx.Err()
	}
	r := interp.Run(unit.Program, p.config(ctx, unit), p.MaxSteps)
	result.Code, result.Error, result.Steps = r.Code, r.Err, r.Steps
	if r.Fault != nil {
		return result, source.Diagnostics{result.files.Errorf(r.Fault.Pos, "%v", r.Fault)}
	}
	return result, ctx.Err()
}
