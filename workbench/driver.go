package workbench

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hkc/hkc/internal/recipe"
	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/registry"
)

// A Driver is a [Compiler] with its passes registered and its pipelines read. It
// never changes, so goroutines may share it.
type Driver struct {
	Registry *registry.Registry
	Config   *registry.Config

	compiler *Compiler
	irs      []*irdefs.IR // from the top
	builtin  *Driver      // nil if this is it
}

// NewDriver checks a compiler's description.
func NewDriver(c *Compiler) (*Driver, error) {
	if c.Name == "" || !strings.HasPrefix(c.Extension, ".") || c.Input == nil {
		return nil, errors.New("a workbench.Compiler needs a Name, an Extension that starts with a dot, and an Input")
	}
	for _, e := range c.Emitters {
		if e.Name == "" || e.Input == nil {
			return nil, fmt.Errorf("emitter %q needs a Name and an Input", e.Name)
		}
	}
	reg, err := registry.New(c.Passes...)
	if err == nil {
		reg, err = reg.Extend(c.Extra...)
	}
	if err != nil {
		return nil, err
	}
	d, err := (&Driver{Registry: reg, Config: &registry.Config{}, compiler: c, irs: c.irs()}).With("built-in", c.Pipelines)
	if err != nil {
		return nil, err
	}
	if d.builtin = nil; c.Config != "" {
		return d.With("built-in config", c.Config)
	}
	return d, nil
}

// irs lists the IRs in the order in which passes mention them.
func (c *Compiler) irs() (irs []*irdefs.IR) {
	add := func(ir *irdefs.IR) {
		if ir != nil && !slices.Contains(irs, ir) {
			irs = append(irs, ir)
		}
	}
	if c.Input != nil {
		add(c.Input.IR)
	}
	for _, pass := range slices.Concat(c.Passes, c.Extra) {
		if pass != nil { // the registry reports a nil one
			add(pass.From)
			add(pass.To)
		}
	}
	return irs
}

// With returns d with a TOML file laid over its configuration.
func (d *Driver) With(file, text string) (*Driver, error) {
	config, err := d.Config.With(file, text)
	if err != nil {
		return nil, err
	}
	reg, err := d.Registry.With(config)
	if err != nil {
		return nil, err
	}
	return &Driver{reg, config, d.compiler, d.irs, d.Builtin()}, nil
}

// Builtin returns d with only [Compiler.Pipelines] for its configuration.
func (d *Driver) Builtin() *Driver { return cmp.Or(d.builtin, d) }

// TextIR returns the IR whose text form a file holds, by its extension, or nil for source.
func (d *Driver) TextIR(file string) *irdefs.IR {
	extension := filepath.Ext(file)
	for _, ir := range d.irs {
		if strings.EqualFold(extension, "."+ir.Name) && !strings.EqualFold(extension, d.compiler.Extension) {
			return ir
		}
	}
	return nil
}

// Runnable returns an error for a file that must be neither run nor built; see [Evaluator.Low].
func (d *Driver) Runnable(file string) error {
	if ir := d.TextIR(file); d.evaluator(ir).Low {
		return fmt.Errorf("%s: %s text is never run or built, since nothing proves that its loads and stores are safe; "+
			"it can be given to `%[3]s check`, `%[3]s explore` and --emit", file, ir.Name, d.compiler.Name)
	}
	return nil
}

// evaluator returns the zero Evaluator for an IR that has none.
func (d *Driver) evaluator(ir *irdefs.IR) Evaluator {
	for _, e := range d.compiler.Evaluators {
		if e.IR == ir {
			return e
		}
	}
	return Evaluator{}
}

// inPostlude reports whether an IR is one that the postlude gives.
func (d *Driver) inPostlude(ir *irdefs.IR) bool {
	return slices.ContainsFunc(d.compiler.Postlude, func(g *registry.Implied) bool { return g.To.IR == ir })
}

// needsPostlude reports whether any of the names is that of a pass that gives such an IR.
func (d *Driver) needsPostlude(names []string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		pass, err := d.Registry.Lookup(registry.Unnumbered(name))
		return err == nil && d.inPostlude(pass.To)
	})
}

// A Choice selects the passes for a file. The zero Choice is the default pipeline.
type Choice struct {
	Pipeline string
	Passes   []string // if not nil, an unnamed pipeline to use instead
	Assume   []string // invariants that IR text holds, besides those that the passes require

	// To, Truncate and Continue are as in [registry.Request].
	To                 *irdefs.IR
	Truncate, Continue bool

	// Finished says that the result must be in the language [Compiler.Target].
	Finished bool
}

// Plan checks a choice of passes for a file, which it doesn't read.
func (d *Driver) Plan(file string, choice Choice) (*registry.Plan, error) {
	c, text := d.compiler, d.TextIR(file)
	request := registry.Request{
		Pipeline: choice.Pipeline, Passes: choice.Passes, From: c.Input, To: choice.To, Truncate: choice.Truncate,
		Prelude: c.Prelude, Postlude: c.Postlude, Continue: choice.Continue,
	}
	// A dump may be from after the last pass of a pipeline, and is then held to what that gives.
	if c.Target != nil && (choice.Finished || text == c.Target.IR && choice.Passes == nil) {
		request.To, request.Needs = cmp.Or(choice.To, c.Target.IR), c.Target.Invariants()
	}
	if text != nil {
		request.From, request.Open = text.Full(text.Name), true
	}
	for _, name := range choice.Assume {
		inv, err := d.Registry.Invariant(request.From.IR, name)
		if err != nil {
			return nil, err
		}
		request.From = request.From.Derive(request.From.Name, irdefs.Holds(inv))
	}
	plan, err := d.Registry.Plan(d.Config, request)
	if err == nil && c.Target != nil && plan.To == c.Target.IR && request.To == nil && !request.Open {
		// Finished code was not asked for, but the workbench runs it if the contracts allow.
		request.To, request.Needs = c.Target.IR, c.Target.Invariants()
		if finished, err := d.Registry.Plan(d.Config, request); err == nil {
			return finished, nil
		}
	}
	return plan, err
}

// planAlone checks a pipeline and what continues it, with no file in mind: for
// source, unless its first pass takes a later IR.
func (d *Driver) planAlone(pipeline string) (*registry.Plan, error) {
	plan, err := d.Plan("", Choice{Pipeline: pipeline, Continue: true})
	if err == nil {
		return plan, nil
	}
	for _, ir := range d.irs[1:] {
		request := registry.Request{
			Pipeline: pipeline, From: ir.Full(ir.Name), Open: true,
			Prelude: d.compiler.Prelude, Postlude: d.compiler.Postlude, Continue: true,
		}
		if plan, other := d.Registry.Plan(d.Config, request); other == nil && plan.Skipped == 0 {
			return plan, nil
		}
	}
	return nil, err
}

// planRecipe is [Driver.Plan] for a recipe.
func (d *Driver) planRecipe(file string, r recipe.Steps, assume []string) (*registry.Plan, error) {
	plan, err := d.Plan(file, Choice{Passes: r.Names(), Assume: assume})
	if err != nil {
		return nil, err
	}
	for i := range plan.Steps {
		plan.Steps[i].Options = r[i].Options
	}
	return plan, nil
}
