package lsp

import (
	"context"
	"fmt"
	"strings"

	"github.com/hkc/hkc/internal/front/link"
	"github.com/hkc/hkc/internal/front/resolve"
	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/irdefs/builtin"
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/mir/infer"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/irdefs/source"
	"github.com/hkc/hkc/registry"
	"github.com/hkc/hkc/workbench"
)

// The types of a program's expressions come from the optimiser's inference, which works
// on the variables of mir. So each expression of interest is first made the value of a
// variable of its own, a probe, whose name no program can spell:
//
//	p.area()    becomes    { local probe#7 = p; probe#7 }.area()
//
// Without optimisation, the passes keep those variables and their names.

// types holds what inference says about one program.
type types struct {
	module *mir.Module
	of     map[probe]inferred
	boxes  map[string]*resolve.Symbol // by their names in the module
}

// A probe is a question about the name at a position.
type probe struct {
	pos   source.Pos
	about aspect
}

type aspect uint8

const (
	itsValue    aspect = iota // that is read from it or stored to it there
	itsReceiver               // that a member is selected from
	itsResult                 // of a function
)

type inferred struct {
	op.Type
	assumed bool // the program never runs this code, so it was given arguments of any type
}

// inferTypes returns nil for a program that does not compile.
func (a *analysis) inferTypes() *types {
	if a.diagnostics.Err() != nil {
		return nil
	}
	module := link.Link(a.Program)
	t := &types{of: map[probe]inferred{}, boxes: map[string]*resolve.Symbol{}}
	boxAt, functionAt := map[source.Pos]*resolve.Symbol{}, map[source.Pos][]source.Pos{}
	for _, u := range a.Units {
		for _, s := range u.Symbols {
			boxAt[s.Decl.Pos] = s
		}
	}
	p := prober{probes: map[string]probe{}, parameters: functionAt}
	for _, d := range module.Decls {
		if s := boxAt[d.Root.Pos]; s.Is(resolve.Box) {
			t.boxes[d.Root.Name] = s
		}
		p.visit(d.Root)
	}
	var err error
	if t.module, err = lower(a.workspace.Driver, module); err != nil {
		fmt.Fprintf(a.workspace.Log, "hkc lsp: no types for %s: %v\n", a.entry.Path, err) //nolint:errcheck // there is nowhere else to say it
		return nil
	}
	typeOf := infer.OpenTypes(t.module)
	for _, f := range t.module.Funcs {
		note := func(at probe, v op.Value) {
			found, assumed := typeOf(f, v)
			t.of[at] = inferred{t.of[at].Union(found), assumed}
		}
		for v := op.Value(1); int(v) < f.NumVars(); v++ {
			if at, ok := p.probes[f.VarName(v)]; ok {
				note(at, v)
			}
		}
		parameters, declared := functionAt[f.Pos]
		if !declared || f.Hidden || len(f.Params) < len(parameters) {
			continue
		}
		for i, pos := range parameters {
			note(probe{pos, itsValue}, f.Params[len(f.Params)-len(parameters)+i])
		}
		for _, b := range f.Blocks {
			if b.Kind == mir.Ret {
				note(probe{f.Pos, itsResult}, b.Arg)
			}
		}
	}
	return t
}

// lower takes a module to mir, without optimising it.
func lower(d *workbench.Driver, module *ast.Module) (*mir.Module, error) {
	job, err := d.Job("program.hako", workbench.Choice{Pipeline: "minimal", To: mir.IR})
	if err != nil {
		return nil, err
	}
	job.Runner.Verify = registry.VerifyEnds
	unit := &workbench.Unit{Program: module, Job: job}
	if err := job.Run(context.Background(), unit); err != nil {
		return nil, err
	}
	return unit.Program.(*mir.Module), nil
}

// A prober puts probes into a module.
type prober struct {
	probes     map[string]probe            // by the name of the variable
	parameters map[source.Pos][]source.Pos // of each function
}

// visit puts probes within n. It leaves alone what is declared, assigned or called, which
// must keep its form.
func (p prober) visit(n *ast.Node) {
	assigns := n.Form == ast.Assign || n.Form == ast.Update || n.Form == ast.Set || n.Form == ast.Nowait
	for i, kid := range n.Kids {
		p.visit(kid)
		isRead := kid.Form == ast.Name || kid.Form == ast.GlobalRef || kid.Form == ast.Field
		if isRead && !n.Binds(i) && (!assigns || i > 0) {
			n.Kids[i] = p.wrap(kid, probe{kid.Pos, itsValue})
		}
	}
	switch n.Form {
	case ast.Function, ast.Method, ast.Lambda:
		p.parameters[n.Pos] = nil
		for _, parameter := range n.Params() {
			p.parameters[n.Pos] = append(p.parameters[n.Pos], parameter.Pos)
		}
	case ast.Local, ast.Assign:
		n.SetLast(p.wrap(n.Value(), probe{n.Target().Pos, itsValue}))
	case ast.Global, ast.FieldDecl:
		if len(n.Kids) > 0 {
			n.SetLast(p.wrap(n.Value(), probe{n.Pos, itsValue}))
		}
	case ast.Field, ast.Invoke:
		if form := n.Object().Form; form != ast.Me && form != ast.BoxRef {
			n.Kids[0] = p.wrap(n.Object(), probe{n.Pos, itsReceiver})
		}
	}
}

func (p prober) wrap(n *ast.Node, at probe) *ast.Node {
	variable := ast.Named(ast.Name, n.Pos, fmt.Sprint("probe#", len(p.probes)))
	p.probes[variable.Name] = at
	return ast.New(ast.Seq, n.Pos, ast.New(ast.Local, n.Pos, variable, n), variable.At(n.Pos))
}

// A valueType is a type in the terms of the source. Its zero value says nothing.
type valueType struct {
	kinds builtin.Kinds
	box   *resolve.Symbol // of all the instances, if they have only one
	named string          // the enum of all the variants, or the built-in box; or ""
}

// at returns the union of what some probes found.
func (t *types) at(probes ...probe) valueType {
	if t == nil {
		return valueType{}
	}
	var all op.Type
	for _, p := range probes {
		all = all.Union(t.of[p].Type)
	}
	found := valueType{kinds: all.Kinds &^ builtin.Cells}
	if c := t.module.ClassOf(all); c != nil && c.Variant {
		found.named, _, _ = strings.Cut(strings.ReplaceAll(c.Name, "#", "::"), "::")
	} else if c != nil {
		found.box = t.boxes[c.Name]
	}
	return found
}

// isKnown reports whether t says enough to be worth showing.
func (t valueType) isKnown() bool {
	return t.kinds != 0 && t.kinds&builtin.References != builtin.References
}

// String lists the kinds, as in "Point or null".
func (t valueType) String() string {
	text := t.kinds.String()
	switch {
	case t.box != nil:
		return strings.Replace(text, builtin.KindInstance.String(), t.box.Name, 1)
	case t.named != "" && t.kinds&builtin.Variants != 0:
		return strings.Replace(text, builtin.KindVariant.String(), t.named, 1)
	case t.named != "":
		return t.named
	}
	return text
}
