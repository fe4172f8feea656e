package driver

import (
	"context"
	"errors"

	"github.com/hkc/hkc/internal/eval"
	"github.com/hkc/hkc/irdefs/ast"
)

// Engine returns the engine for what the job gives. That is the VM, except for
// IR text: the VM trusts the types in its input, and nothing has proved these.
func (j Job) Engine() Engine {
	if ir := TextIR(j.Name); ir != nil && ir != ast.IR {
		return Evaluate
	}
	return Execute
}

var errOnlyTrees = errors.New("only the syntax tree can be run so far")

// Execute is the [Engine] that runs MIR on the VM.
func Execute(context.Context, *Unit, Process) (Result, error) { return Result{}, errOnlyTrees }

// Evaluate is the [Engine] that runs any IR on its plain evaluator.
func Evaluate(ctx context.Context, unit *Unit, p Process) (result Result, err error) {
	defer Guard(&err)
	result.files = unit.Program.Sources()
	tree, ok := unit.Program.(*ast.Module)
	if !ok {
		return result, errOnlyTrees
	}
	result.Code, result.Error, result.Steps = eval.Run(tree, p.config(ctx, unit), p.MaxSteps)
	return result, ctx.Err()
}

// Bytecode returns the VM's code for a unit in MIR, as text.
func Bytecode(*Unit) (string, error) { return "", errOnlyTrees }
