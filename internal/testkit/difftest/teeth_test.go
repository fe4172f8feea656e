package difftest

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hkc/hkc/internal/driver"
	"github.com/hkc/hkc/internal/testkit/gen"
	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/op"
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

	for seed := uint64(0); seed < 3000 && len(idle) > 0; seed++ {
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

// onTree makes a faulty pass that rewrites the nodes of one form.
func onTree(name string, form ast.Form, rewrite func(*ast.Node) *ast.Node) *registry.Pass {
	return &registry.Pass{
		Name: name, Doc: "a planted fault", From: ast.IR, To: ast.IR, Breaks: ast.IR.No(ast.AnyOf),
		Run: registry.EachFunc(func(_ *registry.Context, d *ast.Decl) bool { return d.Root.Rewrite(form, rewrite) }),
	}
}

// onMIR makes a faulty pass that rewrites each block.
func onMIR(name string, rewrite func(*mir.Func, *mir.Block)) *registry.Pass {
	return &registry.Pass{
		Name: name, Doc: "a planted fault", From: mir.IR, To: mir.IR,
		Run: registry.EachFunc(func(_ *registry.Context, f *mir.Func) bool {
			for _, b := range f.Blocks {
				rewrite(f, b)
			}
			return true
		}),
	}
}

// faults are rewrites that look safe and are not.
var faults = []*registry.Pass{
	onTree("eager-or", ast.Or, func(n *ast.Node) *ast.Node { return ast.New(ast.AnyOf, n.Pos, n.Kids...) }),
	onTree("flip-keeps-operator", ast.Binary, swapLiteral("<")),
	onTree("plus-commutes", ast.Binary, swapLiteral("+")),
	onTree("not-less-ignores-nan", ast.Not, func(n *ast.Node) *ast.Node {
		if less := n.Kids[0]; less.Form == ast.Binary && less.Name == "<" {
			return ast.Named(ast.Binary, less.Pos, ">=", less.Kids...)
		}
		return nil
	}),
	onTree("remainder-as-mask", ast.Binary, func(n *ast.Node) *ast.Node {
		if n.Name == "%" && n.Kids[1].Form == ast.Int && n.Kids[1].Int == 2 {
			n.Name, n.Kids[1].Int = "&", 1
		}
		return n
	}),
	onTree("call-loses-position", ast.Direct, func(n *ast.Node) *ast.Node {
		n.Pos = source.NoPos
		return n
	}),
	onMIR("unused-cannot-fail", func(f *mir.Func, b *mir.Block) {
		b.Instrs = slices.DeleteFunc(b.Instrs, func(in op.Instr) bool { return in.Dst == op.None && f.Effects(&in) == op.Fails && in.Op != op.Fail })
	}),
	onMIR("load-ignores-stores", func(f *mir.Func, b *mir.Block) {
		loads := map[[2]op.Value]op.Value{}
		for i, in := range b.Instrs {
			if in.Op != op.Index || in.Dst == op.None {
				continue
			}
			if earlier, ok := loads[[2]op.Value(in.Args)]; ok && f.TypeOf(earlier) == f.TypeOf(in.Dst) {
				b.Instrs[i].BecomeCopy(earlier)
			} else {
				loads[[2]op.Value(in.Args)] = in.Dst
			}
		}
	}),
}

func swapLiteral(operator string) func(*ast.Node) *ast.Node {
	return func(n *ast.Node) *ast.Node {
		if n.Name == operator && n.Kids[0].IsLiteral() {
			slices.Reverse(n.Kids)
		}
		return n
	}
}

func TestPlantedFaultsAreFound(t *testing.T) {
	for _, fault := range faults {
		t.Run(fault.Name, func(t *testing.T) {
			assert.ErrorContains(t, find(t, fault).Symptom, "the result differs")
		})
	}
}

func TestFindsShrink(t *testing.T) {
	shrunk := find(t, faults[0]).Shrink(t.Context())
	assert.ErrorContains(t, shrunk.Symptom, "the result differs")
	assert.LessOrEqual(t, strings.Count(shrunk.Program, "\n"), 15, shrunk.Program)
}

// find plants a fault, and returns the first program that shows it.
func find(t *testing.T, fault *registry.Pass) Find {
	t.Helper()
	passes := []string{"@desugar", "normalize-if-cond", fault.Name}
	if fault.From == mir.IR {
		passes = []string{"@desugar", "@conditions", "@steps", "@join", "propagate-copies", "dce", fault.Name}
	}
	route := InProcess(fault.Name, plan(t, compiler(t, fault), driver.Choice{Passes: passes}))
	finds := Search{Count: 5000, MaxFinds: 1, Routes: always(route)}.Run(t.Context())
	require.NotEmpty(t, finds)
	return finds[0]
}
