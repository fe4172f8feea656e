// Package driver joins the parts of the Hakorune compiler, and describes it to the
// workbench: its front end, passes, engines and emitters.
package driver

import (
	"github.com/hkc/hkc/internal/front/loader"
	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/irdefs/builtin"
	"github.com/hkc/hkc/irdefs/join"
	"github.com/hkc/hkc/irdefs/lir"
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/step"
	"github.com/hkc/hkc/passes"
	"github.com/hkc/hkc/passes/machine"
	"github.com/hkc/hkc/registry"
	"github.com/hkc/hkc/workbench"
)

// Hakorune describes the compiler, given the text of pipelines.toml and any passes
// besides the built-in ones.
func Hakorune(pipelines string, extra ...*registry.Pass) *workbench.Compiler {
	c := &workbench.Compiler{
		Name: "hkc", Language: "Hakorune", Extension: ".hako",
		FrontEnd: Load, Input: ast.Surface, Languages: []*irdefs.Language{ast.Lowered, ast.Core},
		Passes: passes.All(), Extra: extra, Pipelines: pipelines,
		Prelude: &registry.Implied{Group: "front-end", From: ast.Bound, To: ast.Surface},
		Postlude: []*registry.Implied{
			{Group: "lower", From: mir.IR.Full("mir"), To: lir.IR.Full("lir")},
			{Group: "machine", From: lir.IR.Full("lir"), To: lir.Machine.Full("mach")},
		},
		Target:   lir.Machine.Full("encodable").Derive("encodable", irdefs.Holds(machine.Encodable()...)),
		Emitters: Emitters(),
	}
	for _, ir := range []*irdefs.IR{ast.IR, step.IR, join.IR, mir.IR, lir.IR, lir.Machine} {
		c.Evaluators = append(c.Evaluators, workbench.Evaluator{IR: ir, Run: Engine(Evaluate).adapt(), Low: IsLow(ir)})
	}
	for _, b := range Backends() {
		c.Backends = append(c.Backends, b.describe())
	}
	return c
}

// New returns the driver of [Hakorune].
func New(pipelines string, extra ...*registry.Pass) (*workbench.Driver, error) {
	return workbench.NewDriver(Hakorune(pipelines, extra...))
}

// IsLow reports whether an IR is below mir, and so reads and writes raw memory.
func IsLow(ir *irdefs.IR) bool { return ir == lir.IR || ir == lir.Machine }

// Load is the front end. It reads a source with its imports.
func Load(s workbench.Source) (*workbench.Unit, error) { return load(s, nil) }

func load(s workbench.Source, externs []*builtin.Builtin) (*workbench.Unit, error) {
	if s.SyntaxOnly {
		diagnostics := loader.CheckSyntax(s.Name, s.Text)
		return &workbench.Unit{Warnings: diagnostics}, diagnostics.Err()
	}
	loaded, diagnostics := loader.Load(s.Name, s.Text, loader.Options{Dir: s.Dir, Root: root(s), Warnings: s.Warn, FS: s.FS, Externs: externs})
	if err := diagnostics.Err(); err != nil {
		return nil, err
	}
	return &workbench.Unit{Program: loaded.Module, Env: loaded.Env, Warnings: diagnostics}, nil
}

func root(s workbench.Source) string {
	if s.Getenv == nil {
		return ""
	}
	return s.Getenv("NYASH_ROOT")
}

// MIR returns a unit's program, or what it was before it left that IR. It is nil for
// a program that has never been in mir.
func MIR(unit *workbench.Unit) *mir.Module {
	m, _ := unit.In(mir.IR).(*mir.Module)
	return m
}

// LIR returns a unit's program, which must be in lir or mach.
func LIR(unit *workbench.Unit) *lir.Module { return unit.Program.(*lir.Module) }
