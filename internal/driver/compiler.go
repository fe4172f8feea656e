// Package driver joins the parts of the compiler: it plans a pipeline, loads a
// source, takes it through the passes, and hands it to an engine.
package driver

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/irdefs/join"
	"github.com/hkc/hkc/irdefs/lir"
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/step"
	"github.com/hkc/hkc/passes"
	"github.com/hkc/hkc/passes/machine"
	"github.com/hkc/hkc/registry"
)

// A Compiler is a set of passes, and the pipelines that order them. It never
// changes, so goroutines may share it.
type Compiler struct {
	Registry *registry.Registry
	Config   *registry.Config

	builtin *Compiler // nil if this is it
}

// New returns a compiler with the built-in passes and any others, given the
// text of pipelines.toml.
func New(pipelines string, extra ...*registry.Pass) (Compiler, error) {
	reg, err := registry.New(passes.All()...)
	if err == nil {
		reg, err = reg.Extend(extra...)
	}
	if err != nil {
		return Compiler{}, err
	}
	c, err := Compiler{Registry: reg, Config: &registry.Config{}}.With("built-in", pipelines)
	c.builtin = nil
	return c, err
}

// With returns c with a TOML file laid over its configuration.
func (c Compiler) With(file, text string) (Compiler, error) {
	config, err := c.Config.With(file, text)
	if err != nil {
		return c, err
	}
	reg, err := c.Registry.With(config)
	if err != nil {
		return c, err
	}
	builtin := c.Builtin()
	return Compiler{reg, config, &builtin}, nil
}

// Builtin returns c as [New] made it, without the user's configuration.
func (c Compiler) Builtin() Compiler { return *cmp.Or(c.builtin, &c) }

// IRs returns the ladder, from the top.
func IRs() []*irdefs.IR { return []*irdefs.IR{ast.IR, step.IR, join.IR, mir.IR, lir.IR, lir.Machine} }

// IsLow reports whether an IR is below mir, and so reads and writes raw memory.
func IsLow(ir *irdefs.IR) bool { return ir == lir.IR || ir == lir.Machine }

// AnyLow reports whether any of the names is that of a pass that gives a low IR.
func (c Compiler) AnyLow(names []string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		pass, err := c.Registry.Lookup(name)
		return err == nil && IsLow(pass.To)
	})
}

// TextIR returns the IR whose text form a file holds, by its extension, or nil
// for Hakorune source.
func TextIR(file string) *irdefs.IR {
	for _, ir := range IRs() {
		if strings.EqualFold(filepath.Ext(file), "."+ir.Name) {
			return ir
		}
	}
	return nil
}

// A Choice selects the passes for a file.
type Choice struct {
	Pipeline string   // empty for the default
	Passes   []string // if not nil, an unnamed pipeline to use instead
	Assume   []string // invariants that IR text holds, besides those that the passes require

	// To, Truncate and Continue are as in [registry.Request].
	To                 *irdefs.IR
	Truncate, Continue bool

	// Encodable says that the result must be ready to become machine code.
	Encodable bool
}

// The groups of pipelines.toml that run before and after every pipeline.
var (
	prelude  = &registry.Implied{Group: "front-end", From: ast.Bound, To: ast.Surface}
	postlude = []*registry.Implied{
		{Group: "lower", From: mir.IR.Full("mir"), To: lir.IR.Full("lir")},
		{Group: "machine", From: lir.IR.Full("lir"), To: lir.Machine.Full("mach")},
	}
)

// Plan checks a choice of passes for a file, which it doesn't read.
func (c Compiler) Plan(file string, choice Choice) (*registry.Plan, error) {
	request := registry.Request{
		Pipeline: choice.Pipeline, Passes: choice.Passes, From: ast.Surface, To: choice.To, Truncate: choice.Truncate,
		Prelude: prelude, Postlude: postlude, Continue: choice.Continue,
	}
	// A dump may be from after the last pass of a pipeline, and is then held to what that gives.
	if choice.Encodable || TextIR(file) == lir.Machine && choice.Passes == nil {
		request.To, request.Needs = cmp.Or(choice.To, lir.Machine), machine.Encodable()
	}
	if ir := TextIR(file); ir != nil {
		request.From, request.Open = ir.Full(ir.Name), true
	}
	for _, name := range choice.Assume {
		inv, err := c.Registry.Invariant(request.From.IR, name)
		if err != nil {
			return nil, err
		}
		request.From = request.From.Derive(request.From.Name, irdefs.Holds(inv))
	}
	plan, err := c.Registry.Plan(c.Config, request)
	if err == nil && plan.To == lir.Machine && request.To == nil && !request.Open {
		// Machine code was not asked for, but the workbench runs it if the contracts allow.
		request.To, request.Needs = lir.Machine, machine.Encodable()
		if encodable, err := c.Registry.Plan(c.Config, request); err == nil {
			return encodable, nil
		}
	}
	return plan, err
}

// PlanAlone checks a pipeline and what continues it, with no file in mind: for
// source, unless its first pass takes a later IR.
func (c Compiler) PlanAlone(pipeline string) (*registry.Plan, error) {
	plan, err := c.Plan("", Choice{Pipeline: pipeline, Continue: true})
	if err == nil {
		return plan, nil
	}
	for _, ir := range IRs()[1:] {
		request := registry.Request{
			Pipeline: pipeline, From: ir.Full(ir.Name), Open: true, Prelude: prelude, Postlude: postlude, Continue: true,
		}
		if plan, other := c.Registry.Plan(c.Config, request); other == nil && plan.Skipped == 0 {
			return plan, nil
		}
	}
	return nil, err
}
