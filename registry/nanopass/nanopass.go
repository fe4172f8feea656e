// Package nanopass makes passes for the IRs that package tree declares. A pass mentions
// only the forms that it changes. The walk over the others, and most of its contract,
// follow from the grammars.
package nanopass

import (
	"cmp"
	"slices"

	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/rules"
	"github.com/hkc/hkc/irdefs/source"
	"github.com/hkc/hkc/irdefs/tree"
	"github.com/hkc/hkc/registry"
)

// A Pass describes a pass over trees. It has either Cases or Rules.
type Pass struct {
	Name, Doc string

	// To is the IR that the pass gives, if that is not From. It must be derived from From,
	// in one step or more. The pass then requires the absence of each form that To lacks,
	// unless it has a case for it.
	From, To *tree.Grammar

	Cases Cases

	// Rules are rewrite rules, for a pass that keeps its IR. They are not checked when the
	// compiler starts, so they may be about any form.
	Rules string

	// Removes names forms of which the pass leaves none. Makes names those that its cases
	// add, which matters only if another pass removes them. Spaces separate the names.
	Removes, Makes string

	// These add to the rest, and are as in [registry.Pass].
	Requires, Establishes, Breaks []*irdefs.Invariant
	Options                       []registry.Option
	Example                       string
}

// Cases gives what to do with the nodes of some forms. A key is their names, which spaces
// separate. A node's children have been rewritten before it is. A case returns a new node,
// the same one altered, or nil to say that it is unchanged.
type Cases map[string]func(*Context, *tree.Node) *tree.Node

// A Context is what a case knows of its place.
type Context struct {
	*registry.Context
	Func *tree.Func

	to  *tree.Grammar
	pos source.Pos
}

// Make is [tree.Grammar.Make] in the IR that the pass gives, at the position of the node
// that is being rewritten.
func (c *Context) Make(template string, args ...*tree.Node) *tree.Node {
	return c.to.Make(c.pos, template, args...)
}

// Fresh returns a node of the form name, with a name that is not in use.
func (c *Context) Fresh(hint string) *tree.Node {
	return &tree.Node{Form: c.to.Form("name"), Pos: c.pos, Name: c.Func.Fresh(hint)}
}

// Build returns passes for a registry. It panics if one names a form that its IR lacks.
func Build(passes ...Pass) []*registry.Pass {
	built := make([]*registry.Pass, len(passes))
	for i, p := range passes {
		built[i] = p.build()
	}
	return built
}

func (p Pass) build() *registry.Pass {
	if p.From == nil || (p.Cases == nil) == (p.Rules == "") || p.Rules != "" && p.To != nil && p.To != p.From {
		panic("pass " + p.Name + " needs From, and either Cases or Rules; only Cases can change the IR")
	}
	p.To = cmp.Or(p.To, p.From)
	from, to := p.From.IR, p.To.IR
	pass := &registry.Pass{
		Name: p.Name, Doc: p.Doc, From: from, To: to, Options: p.Options, Example: p.Example, Requires: slices.Clone(p.Requires),
		Establishes: slices.Concat(p.Establishes, to.No(p.To.Forms(p.Removes)...)),
	}
	made := p.To.Forms(p.Makes)
	if p.Rules != "" {
		roots, results := rules.Trusted(from.Rules.Dialect(), rules.Source{File: p.Name, Text: p.Rules}).Opcodes()
		pass.Run = registry.RulesFor(from).Trusted(p.Name, p.Rules).On(formsOf(roots)...)
		made = slices.Concat(made, formsOf(results), from.Rules.Makes)
	} else {
		p.addCases(pass)
	}
	if from == to {
		pass.Breaks = slices.DeleteFunc(slices.Concat(p.Breaks, from.No(made...)), func(inv *irdefs.Invariant) bool {
			return slices.Contains(pass.Establishes, inv)
		})
	}
	return pass
}

func formsOf(opcodes []int) (forms []irdefs.Form) {
	for _, code := range opcodes {
		forms = append(forms, irdefs.Form(code))
	}
	return forms
}

func (p Pass) addCases(pass *registry.Pass) {
	var byForm [256]func(*Context, *tree.Node) *tree.Node
	var mentioned []irdefs.Form
	for names, do := range p.Cases {
		for _, form := range p.From.Forms(names) {
			if byForm[form] != nil {
				panic("pass " + p.Name + " has two cases for " + pass.From.Forms[form])
			}
			byForm[form], mentioned = do, append(mentioned, form)
		}
	}
	rewrite := func(outer *registry.Context, f *tree.Func) bool {
		c := &Context{Context: outer, Func: f, to: p.To}
		visit := func(n *tree.Node) *tree.Node {
			if c.pos = n.Pos; byForm[n.Form] == nil {
				return nil
			}
			return byForm[n.Form](c, n)
		}
		changed := f.Root.RewriteAll(visit)
		root := visit(f.Root)
		f.Root = cmp.Or(root, f.Root)
		return changed || root != nil
	}
	if p.From == p.To {
		pass.Run = registry.EachFunc(rewrite).On(mentioned...)
		return
	}
	pass.Run = registry.Lower(func(c *registry.Context, program *tree.Program) *tree.Program {
		for _, f := range program.Funcs {
			rewrite(c, f)
		}
		program.Grammar = p.To
		return program
	})
	for form, name := range pass.From.Forms {
		if name == "" {
			continue
		} else if form >= len(pass.To.Forms) || p.To.Shape(irdefs.Form(form)).Name != name {
			panic("pass " + p.Name + " has cases, so " + pass.To.Name + " must be derived from " + pass.From.Name)
		} else if pass.To.Forms[form] == "" && byForm[form] == nil {
			pass.Requires = append(pass.Requires, pass.From.No(irdefs.Form(form))...)
		}
	}
}
