package driver

import (
	"context"

	"github.com/hkc/hkc/internal/emit/asm"
	"github.com/hkc/hkc/internal/emit/mirjson"
	"github.com/hkc/hkc/internal/emit/native"
	"github.com/hkc/hkc/internal/engine/vm"
	"github.com/hkc/hkc/internal/util/crash"
	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/irdefs/join"
	"github.com/hkc/hkc/irdefs/lir"
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/step"
	"github.com/hkc/hkc/workbench"
)

// Emitters lists every emitter. The flag's help and completion come from here.
func Emitters() []workbench.Emitter {
	return []workbench.Emitter{
		{Name: "ast", Doc: "the syntax tree as parsed", Input: ast.IR, AsParsed: true},
		{Name: "core", Doc: "the syntax tree after the last pass on it, in Lowered", Input: ast.IR},
		{Name: "step", Doc: "nested regions", Input: step.IR},
		{Name: "join", Doc: "continuations", Input: join.IR},
		{Name: "mir", Doc: "basic blocks", Input: mir.IR},
		{Name: "lir", Doc: "machine words, floats and references", Input: lir.IR},
		{Name: "mach", Doc: "one processor's instructions, with their registers", Input: lir.Machine},
		{Name: "asm", Doc: "the machine code, disassembled", Input: lir.Machine, Finished: true, Emit: emitAsm},
		{Name: "bytecode", Doc: "the VM's code", Input: mir.IR, Emit: emitBytecode},
		{Name: "go", Doc: "the Go source that `hkc build` compiles", Input: lir.IR, Emit: emitGo},
		{Name: "mir-json", Doc: "MIR JSON, for the reference's tools", Input: mir.IR, Emit: emitMIRJSON},
	}
}

func emitAsm(_ context.Context, unit *workbench.Unit) (string, error) {
	return asm.Listing(LIR(unit)), nil
}

func emitBytecode(_ context.Context, unit *workbench.Unit) (string, error) {
	return vm.Compile(MIR(unit)).Listing(), nil
}

func emitGo(_ context.Context, unit *workbench.Unit) (string, error) {
	if err := native.RefuseExterns(LIR(unit)); err != nil {
		return "", err
	}
	return string(native.Source(LIR(unit), unit.Env)), nil
}

// emitMIRJSON compiles the exporter's support functions with no regard to the
// user's configuration.
func emitMIRJSON(ctx context.Context, unit *workbench.Unit) (string, error) {
	return mirjson.Export(MIR(unit), unit.Env, func(pipeline, name, text string) (*mir.Module, error) {
		job, err := unit.Job.Driver.Builtin().Job(name, workbench.Choice{Pipeline: pipeline, To: mir.IR})
		var support *workbench.Unit
		if err == nil {
			job.Text = text
			support, err = job.Compile(ctx)
		}
		if err != nil {
			return nil, &crash.Error{Message: "the support functions of MIR JSON do not compile: " + err.Error()}
		}
		return MIR(support), nil
	})
}
