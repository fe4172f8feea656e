package difftest

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hkc/hkc/internal/testkit/gen"
	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/irdefs/source"
	"github.com/hkc/hkc/registry"
	"github.com/hkc/hkc/workbench"
)

func TestEveryPassFires(t *testing.T) {
	c := compiler(t)
	idle := map[string]bool{}
	var plans []*registry.Plan
	for _, name := range c.Config.Pipelines() {
		plans = append(plans, plan(t, c, workbench.Choice{Pipeline: name, Continue: true}))
		for _, pass := range plans[len(plans)-1].Passes() {
			idle[pass.Name] = true
		}
	}
	delete(idle, "classify-loops")  // it only makes remarks
	delete(idle, "spill-variables") // only a huge function passes its budget

	for seed := uint64(0); seed < 3000 && len(idle) > 0; seed++ {
		job := jobFor(gen.Project(seed), plans[seed%uint64(len(plans))])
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

// subtleFaults come after the optimiser, and show only on rare operands.
var subtleFaults = []*registry.Pass{
	// This takes x % n to lie in 0..n-1, and decides comparisons by that.
	onMIR("remainder-is-never-negative", func(f *mir.Func, b *mir.Block) {
		withConstants(f, b, op.IMod, func(in, mod *op.Instr, bound, n int64) {
			if n > 0 && bound <= 0 && (in.Op == op.ILt || in.Op == op.IGe) {
				in.BecomeCopy(op.BoolValue(in.Op == op.IGe))
			}
		})
	}),
	onMIR("shifts-merge-past-63", func(f *mir.Func, b *mir.Block) {
		withConstants(f, b, op.IShl, func(in, first *op.Instr, second, count int64) {
			if in.Op == op.IShl && uint64(count) < 64 && uint64(second) < 64 {
				in.Become(op.IShl, first.Args[0], f.Int(count+second))
			}
		})
	}),
	onMIR("store-dies-across-failure", func(f *mir.Func, b *mir.Block) {
		for i, in := range b.Instrs {
			if in.Op != op.SetSlot {
				continue
			}
			for _, next := range b.Instrs[i+1:] {
				if next.Op == op.SetSlot && next.Name == in.Name && next.Args[0] == in.Args[0] {
					b.Instrs[i].BecomeCopy(op.Null)
				}
				if f.Effects(&next)&^op.Fails != 0 {
					break
				}
			}
		}
	}),
	onMIR("weak-test-is-pure", func(f *mir.Func, b *mir.Block) {
		tests := map[op.Value]op.Value{}
		for i, in := range b.Instrs {
			if in.Op != op.Eq || in.Args[1] != op.Null || in.Dst == op.None {
				continue
			}
			if earlier, ok := tests[in.Args[0]]; ok {
				b.Instrs[i].BecomeCopy(earlier)
			} else {
				tests[in.Args[0]] = in.Dst
			}
		}
	}),
}

// withConstants visits each `(x code inner) OP outer` in a block, where inner and
// outer are constants.
func withConstants(f *mir.Func, b *mir.Block, code op.Code, visit func(in, operand *op.Instr, outer, inner int64)) {
	defined := map[op.Value]*op.Instr{}
	for i := range b.Instrs {
		in := &b.Instrs[i]
		if len(in.Args) != 2 {
			continue
		}
		outer, known := f.IntOf(in.Args[1])
		if operand := defined[in.Args[0]]; known && operand != nil {
			inner, _ := f.IntOf(operand.Args[1])
			visit(in, operand, outer, inner)
		}
		if known && in.Op == code {
			defined[in.Dst] = in
		}
	}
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
	for _, fault := range slices.Concat(faults, subtleFaults) {
		t.Run(fault.Name, func(t *testing.T) {
			found := find(t, fault)
			assert.ErrorContains(t, found.Symptom, "the result differs")
			t.Logf("found by program %d", found.Seed-*firstSeed+1)
		})
	}
}

func TestFindsShrink(t *testing.T) {
	shrunk := find(t, faults[0]).Shrink(t.Context())
	assert.ErrorContains(t, shrunk.Symptom, "the result differs")
	assert.LessOrEqual(t, strings.Count(shrunk.Program, "\n"), 15, shrunk.Program)
}

// find plants a fault, and returns the first of 2,000 programs that shows it.
func find(t *testing.T, fault *registry.Pass) Find {
	t.Helper()
	passes := []string{"@desugar", "normalize-if-cond"}
	if slices.Contains(subtleFaults, fault) {
		passes = []string{"@desugar", "@conditions", "@steps", "@join", "@optimise"}
	} else if fault.From == mir.IR {
		passes = []string{"@desugar", "@conditions", "@steps", "@join", "propagate-copies", "dce"}
	}
	c := compiler(t, fault)
	faulty := InProcess(fault.Name, plan(t, c, workbench.Choice{Passes: append(slices.Clip(passes), fault.Name)}))
	finds := Search{First: *firstSeed, Count: 2000, MaxFinds: 1, Routes: always(faulty)}.Run(t.Context())
	require.NotEmpty(t, finds)

	sound := InProcess("the same passes without the fault", plan(t, c, workbench.Choice{Passes: passes}))
	require.Empty(t, Search{First: finds[0].Seed, Count: 1, MaxFinds: 1, Routes: always(sound)}.Run(t.Context()))
	return finds[0]
}
