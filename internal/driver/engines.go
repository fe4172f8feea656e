package driver

import (
	"context"

	"github.com/hkc/hkc/internal/engine/eval"
	"github.com/hkc/hkc/internal/engine/interp"
	"github.com/hkc/hkc/internal/engine/vm"
	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/source"
)

// Engine returns the engine for what the job gives. That is the VM, except for
// IR text: the VM trusts the types in its input, and nothing has proved these.
func (j Job) Engine() Engine {
	if ir := TextIR(j.Name); ir != nil && ir != ast.IR {
		return Evaluate
	}
	return Execute
}

// Execute is the [Engine] that runs MIR on the VM.
func Execute(ctx context.Context, unit *Unit, p Process) (result Result, err error) {
	defer Guard(&err)
	result.files = unit.Program.Sources()
	result.Code, result.Error = vm.Compile(unit.Program.(*mir.Module)).Run(p.config(ctx, unit))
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

// Bytecode returns the VM's code for a unit in MIR, as text.
func Bytecode(unit *Unit) (string, error) {
	return vm.Compile(unit.Program.(*mir.Module)).Listing(), nil
}
