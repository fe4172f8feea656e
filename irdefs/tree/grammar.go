package tree

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/source"
)

// A Spec declares an IR.
type Spec struct {
	Name, Doc string // as in [irdefs.IR]

	// Grammar is in the notation of this package. For [Grammar.Derive] it is a difference.
	Grammar string

	// Ops says what forms compute, by name, so that rules about them can be checked, and
	// their constants folded. A derived IR keeps those of its parent.
	Ops map[string]Op

	// Wrap and Always are for an IR that has a program type and a checker of its own.
	// Wrap makes that program from a parsed one. Such an IR takes no rules.
	Wrap   func(*Program) (irdefs.Program, error)
	Always []*irdefs.Invariant
}

// A Grammar is a declared IR. It never changes, so goroutines may share it.
type Grammar struct {
	IR *irdefs.IR

	shapes   []Shape    // by form, with those that a difference has removed
	sorts    []sortDecl // by bit
	flags    []string   // by bit
	ops      map[string]Op
	binder   Sort // zero unless some form is one
	atomForm [atoms]int

	heads     func() map[string]irdefs.Form
	templates sync.Map // of *Node, by text
}

// A Sort is a set of the places where a node may stand.
type Sort uint32

type sortDecl struct {
	name     string
	includes Sort
	defined  bool // whether it has been on the left of a rule
}

// Declare declares an IR. It panics if the grammar is malformed.
func Declare(spec Spec) *Grammar {
	forms := strings.Count(spec.Grammar, "(")
	g := &Grammar{shapes: make([]Shape, 0, forms), sorts: make([]sortDecl, 0, maxSorts), ops: spec.Ops}
	return g.define(spec, false)
}

// Derive declares an IR by how it differs from g. It panics if the difference is malformed.
func (g *Grammar) Derive(spec Spec) *Grammar {
	next := &Grammar{
		shapes: slices.Clone(g.shapes), sorts: slices.Clone(g.sorts), flags: slices.Clone(g.flags), ops: map[string]Op{},
	}
	maps.Copy(next.ops, g.ops)
	maps.Copy(next.ops, spec.Ops)
	return next.define(spec, true)
}

func (g *Grammar) define(spec Spec, isDifference bool) *Grammar {
	d := declarer{g: g, ir: spec.Name, isDifference: isDifference}
	d.read(spec.Grammar)

	ir := irdefs.IR{Name: spec.Name, Doc: spec.Doc, Always: spec.Always, Forms: make([]string, len(g.shapes))}
	for form := range g.shapes {
		if s := &g.shapes[form]; s.is != 0 {
			ir.Forms[form] = s.Name
		}
	}
	ir.Parse = func(files *source.Set, file *source.File) (irdefs.Program, error) {
		p, err := g.parse(files, file)
		if err != nil {
			return nil, err
		} else if spec.Wrap != nil {
			return spec.Wrap(p)
		}
		return p, nil
	}
	if spec.Wrap == nil {
		ir.Always, ir.Rules = []*irdefs.Invariant{WellShaped, Scoped}, g.ruleSupport()
	}
	g.IR, g.heads = irdefs.Define(ir), sync.OnceValue(g.listHeads)
	return g
}

// Form returns the form that has a name. It panics if the IR has none.
func (g *Grammar) Form(name string) irdefs.Form {
	form, ok := g.lookup(name)
	if !ok || g.shapes[form].is == 0 {
		panic(fmt.Sprintf("the IR %s has no form %q", g.IR.Name, name))
	}
	return form
}

func (g *Grammar) lookup(name string) (irdefs.Form, bool) {
	for form := range g.shapes {
		if known := g.shapes[form].Name; len(known) == len(name) && known[0] == name[0] && known == name {
			return irdefs.Form(form), true
		}
	}
	return 0, false
}

// Forms is [Grammar.Form] for each of some names, which spaces separate.
func (g *Grammar) Forms(names string) (forms []irdefs.Form) {
	for name := range strings.FieldsSeq(names) {
		forms = append(forms, g.Form(name))
	}
	return forms
}

// Name returns the name of a node's form, which may be one that g has removed.
func (g *Grammar) Name(n *Node) string { return g.shapes[n.Form].Name }

// Shape returns the production of a form.
func (g *Grammar) Shape(form irdefs.Form) *Shape { return &g.shapes[form] }

// Sort returns the sort that has a name, or zero.
func (g *Grammar) Sort(name string) Sort {
	for bit := range g.sorts {
		if known := g.sorts[bit].name; len(known) == len(name) && known[0] == name[0] && known == name {
			return 1 << bit
		}
	}
	return 0
}
