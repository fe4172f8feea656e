package driver

import (
	"context"

	"github.com/hkc/hkc/internal/emit/asm"
	"github.com/hkc/hkc/internal/emit/mirjson"
	"github.com/hkc/hkc/internal/emit/native"
	"github.com/hkc/hkc/internal/engine/vm"
	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/irdefs/join"
	"github.com/hkc/hkc/irdefs/lir"
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/step"
)

// An Emitter turns a program into text, for `--emit`.
type Emitter struct {
	Name, Doc string

	// Input is the IR that the passes must give.
	Input *irdefs.IR
	// Truncate says that the pipeline may go on past Input, and is then cut short.
	// Otherwise the text stands for the finished program.
	Truncate bool
	// Encodable is as in [Choice].
	Encodable bool
	// AsParsed says that only passes that the user lists one by one are run.
	AsParsed bool

	// Emit leaves the unit as it was.
	Emit func(context.Context, *Unit) (string, error)
}

// Emitters lists every emitter. The flag's help and completion come from here.
func Emitters() []Emitter {
	return []Emitter{
		{Name: "ast", Doc: "the syntax tree as parsed", Input: ast.IR, Truncate: true, AsParsed: true, Emit: emitIR},
		{Name: "core", Doc: "the syntax tree after the last pass on it, in Lowered", Input: ast.IR, Truncate: true, Emit: emitIR},
		{Name: "step", Doc: "nested regions", Input: step.IR, Truncate: true, Emit: emitIR},
		{Name: "join", Doc: "continuations", Input: join.IR, Truncate: true, Emit: emitIR},
		{Name: "mir", Doc: "basic blocks", Input: mir.IR, Truncate: true, Emit: emitIR},
		{Name: "lir", Doc: "machine words, floats and references", Input: lir.IR, Truncate: true, Emit: emitIR},
		{Name: "mach", Doc: "one processor's instructions, with their registers", Input: lir.Machine, Truncate: true, Emit: emitIR},
		{Name: "asm", Doc: "the machine code, disassembled", Input: lir.Machine, Encodable: true, Emit: emitAsm},
		{Name: "bytecode", Doc: "the VM's code", Input: mir.IR, Emit: emitBytecode},
		{Name: "go", Doc: "the Go source that `hkc build` compiles", Input: lir.IR, Emit: emitGo},
		{Name: "mir-json", Doc: "MIR JSON, for the reference's tools", Input: mir.IR, Emit: emitMIRJSON},
	}
}

func emitIR(_ context.Context, unit *Unit) (string, error) { return irdefs.Text(unit.Program), nil }

func emitAsm(_ context.Context, unit *Unit) (string, error) { return asm.Listing(unit.LIR()), nil }

func emitBytecode(_ context.Context, unit *Unit) (string, error) {
	return vm.Compile(unit.MIR()).Listing(), nil
}

func emitGo(_ context.Context, unit *Unit) (string, error) {
	return string(native.Source(unit.LIR(), unit.Env)), nil
}

// emitMIRJSON compiles the exporter's support functions with no regard to the
// user's configuration.
func emitMIRJSON(ctx context.Context, unit *Unit) (string, error) {
	return mirjson.Export(unit.MIR(), unit.Env, func(pipeline, name, text string) (*mir.Module, error) {
		job, err := unit.Job.Compiler.Builtin().Job(name, Choice{Pipeline: pipeline, To: mir.IR})
		var support *Unit
		if err == nil {
			job.Text = text
			support, err = job.Compile(ctx)
		}
		if err != nil {
			return nil, &Crash{Message: "the support functions of MIR JSON do not compile: " + err.Error()}
		}
		return support.MIR(), nil
	})
}
