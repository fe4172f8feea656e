package desugar_test

import (
	"errors"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hkc/hkc/internal/driver"
	"github.com/hkc/hkc/internal/testkit/difftest"
	"github.com/hkc/hkc/internal/testkit/gen"
	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/irdefs/source"
	"github.com/hkc/hkc/registry"
	"github.com/hkc/hkc/workbench"
)

// lowering plans the desugaring and condition passes, for source or for IR text.
func lowering(t testing.TB, file string) workbench.Job {
	t.Helper()
	pipelines, err := os.ReadFile("../../pipelines.toml")
	require.NoError(t, err)
	c, err := driver.New(string(pipelines))
	require.NoError(t, err)
	job, err := c.Job(file, workbench.Choice{Passes: []string{"@desugar", "@conditions"}})
	require.NoError(t, err)
	return job
}

func withText(job workbench.Job, text string) workbench.Job {
	job.Text = text
	return job
}

func lower(t *testing.T, plan workbench.Job, text string, observers ...registry.Observer) *ast.Module {
	t.Helper()
	unit, err := withText(plan, text).Compile(t.Context(), observers...)
	require.NoError(t, err)
	return unit.Program.(*ast.Module)
}

// census returns the forms in a module, and fails if a node has two parents.
func census(t *testing.T, m *ast.Module) map[ast.Form]bool {
	forms, nodes := map[ast.Form]bool{}, map[*ast.Node]bool{}
	for _, d := range m.Decls {
		d.Root.Walk(func(n *ast.Node) bool {
			if nodes[n] {
				t.Errorf("%s has two parents", n)
			}
			forms[n.Form], nodes[n] = true, true
			return true
		})
	}
	return forms
}

func TestPassesDeclareWhatTheyAddAndReportChanges(t *testing.T) {
	plan := lowering(t, "t.hako")
	for seed := range uint64(60) {
		var forms map[ast.Form]bool
		var text string
		m := lower(t, plan, gen.Program(seed), func(e *registry.Event) error {
			formsBefore, textBefore := forms, text
			forms, text = census(t, e.Program.(*ast.Module)), irdefs.Text(e.Program)
			if e.Pass == nil {
				return nil
			}
			assert.Equal(t, text != textBefore, e.Changed, "%s on seed %d", e.Pass.Name, seed)
			for form := range forms {
				if !formsBefore[form] && !slices.Contains(e.Pass.Breaks, ast.IR.No(form)[0]) {
					t.Errorf("%s adds %s", e.Pass.Name, ast.IR.Forms[form])
				}
			}
			return nil
		})
		assert.NoError(t, irdefs.Check(m, ast.Lowered.Invariants()...))
		for _, d := range m.Decls {
			numbers := map[int64]bool{}
			d.Root.Each(ast.Var, func(v *ast.Node) { numbers[v.Int] = true })
			assert.Len(t, numbers, int(d.LastVar), "the variables of %s are numbered with gaps", d.FuncName())
		}
	}
}

func TestLongChainsStayFlatAndLinear(t *testing.T) {
	const terms = 10_000
	plan := lowering(t, "t.hako")
	for _, term := range []string{"x == 1 || ", "x < 1 || ", "x != 1 && ", "x < 1 && ", "x ?? "} {
		m := lower(t, plan, "local x = 0\nprint("+strings.Repeat(term, terms)+"x)")
		assert.Less(t, irdefs.Size(m), 12*terms, term)
		assert.Less(t, depth(m.Lookup("<script>")), 12, term)
	}
}

func depth(n *ast.Node) (deepest int) {
	for _, kid := range n.Kids {
		deepest = max(deepest, depth(kid))
	}
	return deepest + 1
}

// These are the corners that generated programs don't reach.
func TestLoweringKeepsBehaviour(t *testing.T) {
	route := difftest.InProcess("lowering", lowering(t, "t.hako").Plan)
	for name, c := range map[string]struct{ text, stdout string }{
		"diamond": {`box P { a: Int = print("P") } box L from P { b: Int = print("L") } box R from P { m() { return "R" } }
			box C from L, R { } print(new C().m())`, "P\nL\nR\n"},
		"redeclared field": {`box P { birth() { me.b = 1 } } box C from P { public { a, b } birth() { from P.birth() } } print(new C().toString())`, "C(null,1)\n"},
		"constructors":     {`box A { birth(a, b, c) { print(c) } pack(a) { print("pack") } } new A() new A(1) new A(1, 2)`, "pack\nnull\n"},
		"static order": {`static box S { n: Int = print("field") static { print(S.id("block")) } birth() { print("birth") } id(x) { return x } }
			S.id(print("argument")) S.id(0)`, "field\nblock\nbirth\nargument\n"},
		"once retries":       {`box A { once p: Int { me.n = (me.n ?? -1) + 1  6 / me.n } } local a = new A() print(a.p catch (e) { e }) print(a.p + a.p)`, "Division by zero\n12\n"},
		"captured parameter": {`function f(n) { local g = fn() { n = n + 1 } g() return n } print(f(1))`, "2\n"},
		"captured binder":    {`print(match 1 { IntegerBox(n) if (fn() { (n = n + 1) })() > 0 => n, _ => 0 })`, "2\n"},
		"nested lambdas":     {`box A { f() { return fn() { fn() { me.n } } } } local a = new A() a.n = 5 print(a.f()()())`, "5\n"},
		"cleanup overrides":  {`loop { { return 1 } cleanup { break } } print("after")`, "after\n"},
		"failed continue":    {`for i in 0..2 { try { try { continue } cleanup { panic("no") } } catch (e) { print(i) } }`, "0\n1\n"},
		"pipe order":         {`box A { m(x) { return x } } function a(s) { print(s) return new A() } a("x") |> a("a").m()`, "x\na\n"},
	} {
		t.Run(name, func(t *testing.T) {
			want, err := difftest.Oracle(t.Context(), c.text)
			require.NoError(t, err)
			assert.Equal(t, difftest.Outcome{Stdout: c.stdout}, want)
			assert.NoError(t, route.Check(t.Context(), c.text, want))
		})
	}
}

// Mutating bytes seldom gives a tree that the checker accepts. Mutating nodes does.
func TestAcceptedTreesLower(t *testing.T) {
	fromSource, fromText, accepted := lowering(t, "t.hako"), lowering(t, "t.ast"), 0
	for seed := range uint64(15) {
		random := rand.New(rand.NewPCG(seed, 0))
		lower(t, fromSource, gen.Program(seed), func(e *registry.Event) error {
			text := mutated(random, e.Program.(*ast.Module))
			unit, err := withText(fromText, text).Compile(t.Context())
			if _, refused := errors.AsType[source.Diagnostics](err); !refused {
				accepted++
				require.NoError(t, err, text)
				require.NoError(t, irdefs.Check(unit.Program, ast.Lowered.Invariants()...), text)
			}
			return nil
		})
	}
	assert.Greater(t, accepted, 50)
}

// mutated returns the text of m with one node changed.
func mutated(random *rand.Rand, m *ast.Module) string {
	var nodes []*ast.Node
	for _, d := range m.Decls {
		d.Root.Walk(func(n *ast.Node) bool {
			nodes = append(nodes, n)
			return true
		})
	}
	n, other := nodes[random.IntN(len(nodes))], nodes[random.IntN(len(nodes))]
	defer func(original ast.Node) { *n = original }(*n)
	switch random.IntN(4) {
	case 0:
		n.Form = ast.Form(random.IntN(len(ast.IR.Forms)))
	case 1:
		n.Name, n.Flags = other.Name, other.Flags
	case 2:
		n.Kids = append(slices.Clip(n.Kids), other.Clone())
	default:
		*n = *other.Clone()
	}
	return irdefs.Text(m)
}

// FuzzLowering holds the checker to its promise: no tree that it accepts makes a pass fail.
func FuzzLowering(f *testing.F) {
	fromSource := lowering(f, "t.hako")
	for seed := range uint64(8) {
		_, err := withText(fromSource, gen.Program(seed)).Compile(f.Context(), func(e *registry.Event) error {
			if e.Index%10 == 0 {
				f.Add(irdefs.Text(e.Program))
			}
			return nil
		})
		require.NoError(f, err)
	}
	plan := lowering(f, "t.ast")
	f.Fuzz(func(t *testing.T, text string) {
		unit, err := withText(plan, text).Compile(t.Context())
		if _, refused := errors.AsType[source.Diagnostics](err); !refused {
			require.NoError(t, err)
			require.NoError(t, irdefs.Check(unit.Program, ast.Lowered.Invariants()...))
		}
	})
}
