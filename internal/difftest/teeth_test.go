package difftest

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hkc/hkc/internal/driver"
	"github.com/hkc/hkc/internal/gen"
	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/irdefs/source"
	"github.com/hkc/hkc/registry"
)

func TestEveryPassFires(t *testing.T) {
	c := compiler(t)
	idle := map[string]bool{}
	var plans []*registry.Plan
	for _, name := range c.Config.Pipelines() {
		plans = append(plans, plan(t, c, driver.Choice{Pipeline: name}))
		for _, pass := range plans[len(plans)-1].Passes() {
			idle[pass.Name] = true
		}
	}
	delete(idle, "classify-loops") // it only makes remarks

	for seed := uint64(0); seed < 1000 && len(idle) > 0; seed++ {
		job := driver.Job{Name: fileName, Text: gen.Program(seed), Plan: plans[seed%uint64(len(plans))]}
		_, err := job.Compile(t.Context(), func(e *registry.Event) error {
			if e.Changed {
				delete(idle, e.Pass.Name)
			}
			return nil
		})
		require.NoError(t, err, "seed %d", seed)
	}
	assert.Empty(t, idle)
}

// A fault is a rewrite of the syntax tree that looks safe and is not.
type fault struct {
	name    string
	form    ast.Form
	rewrite func(*ast.Node) *ast.Node
}

var faults = []fault{
	{"eager-or", ast.Or, func(n *ast.Node) *ast.Node { return ast.New(ast.AnyOf, n.Pos, n.Kids...) }},
	{"flip-keeps-operator", ast.Binary, func(n *ast.Node) *ast.Node {
		if n.Name == "<" && n.Kids[0].IsLiteral() {
			slices.Reverse(n.Kids)
		}
		return n
	}},
	{"plus-commutes", ast.Binary, func(n *ast.Node) *ast.Node {
		if n.Name == "+" && n.Kids[0].IsLiteral() {
			slices.Reverse(n.Kids)
		}
		return n
	}},
	{"not-less-ignores-nan", ast.Not, func(n *ast.Node) *ast.Node {
		if less := n.Kids[0]; less.Form == ast.Binary && less.Name == "<" {
			return ast.Named(ast.Binary, less.Pos, ">=", less.Kids...)
		}
		return nil
	}},
	{"remainder-as-mask", ast.Binary, func(n *ast.Node) *ast.Node {
		if n.Name == "%" && n.Kids[1].Form == ast.Int && n.Kids[1].Int == 2 {
			n.Name, n.Kids[1].Int = "&", 1
		}
		return n
	}},
	{"unused-cannot-fail", ast.Local, func(n *ast.Node) *ast.Node {
		if strings.HasPrefix(n.Kids[0].Name, "u") && n.Kids[1].Form == ast.Binary {
			n.Kids[1] = ast.New(ast.Seq, n.Pos, n.Kids[1].Kids...)
		}
		return n
	}},
	{"call-loses-position", ast.Direct, func(n *ast.Node) *ast.Node {
		n.Pos = source.NoPos
		return n
	}},
	{"continue-as-break", ast.Continue, func(n *ast.Node) *ast.Node { return ast.New(ast.Break, n.Pos) }},
}

func TestPlantedFaultsAreFound(t *testing.T) {
	for _, f := range faults {
		t.Run(f.name, func(t *testing.T) {
			assert.ErrorContains(t, f.find(t).Symptom, "the result differs")
		})
	}
}

func TestFindsShrink(t *testing.T) {
	shrunk := faults[0].find(t).Shrink(t.Context())
	assert.ErrorContains(t, shrunk.Symptom, "the result differs")
	assert.LessOrEqual(t, strings.Count(shrunk.Program, "\n"), 15, shrunk.Program)
}

// find plants the fault, and returns the first program that shows it.
func (f fault) find(t *testing.T) Find {
	t.Helper()
	pass := &registry.Pass{
		Name: f.name, Doc: "a planted fault", From: ast.IR, To: ast.IR, Breaks: ast.IR.No(ast.AnyOf, ast.Seq),
		Run: registry.EachFunc(func(_ *registry.Context, d *ast.Decl) bool { return d.Root.Rewrite(f.form, f.rewrite) }),
	}
	p := plan(t, compiler(t, pass), driver.Choice{Passes: []string{"@desugar", "normalize-if-cond", f.name}})
	finds := Search{Count: 5000, MaxFinds: 1, Routes: always(InProcess(f.name, p))}.Run(t.Context())
	require.NotEmpty(t, finds)
	return finds[0]
}
