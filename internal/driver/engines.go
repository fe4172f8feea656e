package driver

import (
	"context"
	"fmt"
	"runtime"

	"github.com/hkc/hkc/internal/engine/eval"
	"github.com/hkc/hkc/internal/engine/interp"
	"github.com/hkc/hkc/internal/engine/jit"
	"github.com/hkc/hkc/internal/engine/vm"
	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/irdefs/lir"
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/source"
	"github.com/hkc/hkc/passes/machine"
	"github.com/hkc/hkc/registry"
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
}

// Backends lists every backend. The flag's help and
// completion come from here.
func Backends() []Backend {
	return []Backend{
		JIT(),
		VM(),
		{Name: "mir", Doc: "the reference's name for vm", Input: mir.IR, TrustsTypes: true, Engine: Execute},
		{Name: "eval", Doc: "run the file as it is written, with no pass", Engine: Evaluate},
	}
}

// VM returns the backend that runs bytecode.
func VM() Backend {
	return Backend{Name: "vm", Doc: "run bytecode", Input: mir.IR, TrustsTypes: true, Engine: Execute}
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

// For returns the backend that stands in for b on a file. Nothing has proved the
// types that IR text states, so such a file goes to the evaluator, which tests them.
// No IR text becomes machine code.
func (b Backend) For(file string) (Backend, error) {
	ir := TextIR(file)
	if ir == nil {
		return b, nil
	}
	if b.Input == lir.Machine {
		b = VM()
	}
	if b.TrustsTypes && ir != ast.IR {
		b.Engine = Evaluate
	}
	return b, RefuseLow(file)
}

// RefuseLow returns an error for a file that must be neither run nor built.
func RefuseLow(file string) error {
	if ir := TextIR(file); IsLow(ir) {
		return fmt.Errorf("%s: %s text is never run or built, since nothing proves that its loads and stores are safe; "+
			"it can be given to `hkc check`, `hkc explore` and --emit", file, ir.Name)
	}
	return nil
}

// Job is [Compiler.Job] for a program that is to run on b.
func (b Backend) Job(c Compiler, file string, choice Choice) (Job, error) {
	choice.To, choice.Encodable = b.Input, b.Input == lir.Machine
	job, err := c.Job(file, choice)
	if job.Lazy = true; err == nil && choice.Encodable {
		err = requireHost(job.Plan)
	}
	return job, err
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
func Execute(ctx context.Context, unit *Unit, p Process) (result Result, err error) {
	defer Guard(&err)
	result.files = unit.Program.Sources()
	result.Code, result.Error = vm.Compile(unit.MIR()).Run(p.config(ctx, unit))
	return result, ctx.Err()
}

// Evaluate is the [Engine] that runs any IR on its plain evaluator. A false
// type in the IR comes back as a [source.Diagnostics].
func Evaluate(ctx context.Context, unit *Unit, p Process) (result Result, err error) {
	defer Guard(&err)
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
