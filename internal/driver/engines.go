package driver

import (
	"context"

	"github.com/hkc/hkc/internal/engine/eval"
	"github.com/hkc/hkc/internal/engine/interp"
	"github.com/hkc/hkc/internal/engine/vm"
	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/source"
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

// Backends lists every backend, with the default first. The flag's help and
// completion come from here.
func Backends() []Backend {
	return []Backend{
		{Name: "vm", Doc: "run bytecode", Input: mir.IR, TrustsTypes: true, Engine: Execute},
		{Name: "mir", Doc: "the reference's name for vm", Input: mir.IR, TrustsTypes: true, Engine: Execute},
		{Name: "eval", Doc: "run the file as it is written, with no pass", Engine: Evaluate},
	}
}

// DefaultBackend returns the backend that runs a program unless another is named.
func DefaultBackend() Backend { return Backends()[0] }

// EngineFor returns the engine for what a job gives. Nothing has proved the
// types that IR text states, so such a file goes to the evaluator, which tests them.
func (b Backend) EngineFor(j Job) Engine {
	if ir := TextIR(j.Name); b.TrustsTypes && ir != nil && ir != ast.IR {
		return Evaluate
	}
	return b.Engine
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
