package workbench_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/hkc/hkc/irdefs/tree"
	"github.com/hkc/hkc/registry/nanopass"
	"github.com/hkc/hkc/workbench"
)

// A program of this ladder prints the value of each of its trees. Its middle IR has no evaluator.
var (
	top    = tree.Declare(tree.Spec{Name: "top", Grammar: "Show = (show NAME Expr)\nExpr = (int INT) | (+ Expr Expr) | (inc Expr) | (dbl Expr) | (clock)"})
	middle = top.Derive(tree.Spec{Name: "middle", Grammar: "- inc"})
	bottom = middle.Derive(tree.Spec{Name: "bottom", Grammar: "- dbl"})
)

func rewriting(name string, from, to *tree.Grammar, form, template string) nanopass.Pass {
	return nanopass.Pass{Name: name, From: from, To: to, Cases: nanopass.Cases{
		form: func(c *nanopass.Context, n *tree.Node) *tree.Node { return c.Make(template, n.Kids...) },
	}}
}

func ladder() *workbench.Compiler {
	ticks := int64(0)
	evaluate := func(_ context.Context, unit *workbench.Unit, p workbench.Process) (_ workbench.Result, err error) {
		var value func(*tree.Node) int64
		value = func(n *tree.Node) (sum int64) {
			if top.Name(n) == "clock" {
				sum, err = workbench.Ask(p, "the time", func() int64 { ticks++; return ticks })
			}
			for _, kid := range n.Kids {
				sum += value(kid)
			}
			return n.Int + sum + map[string]int64{"inc": 1, "dbl": sum}[top.Name(n)]
		}
		for _, f := range unit.Program.(*tree.Program).Funcs {
			fmt.Fprintln(p.Stdout, value(f.Root))
		}
		return workbench.Result{}, err
	}
	return &workbench.Compiler{
		Name: "ladder", Extension: ".l", Input: top.IR.Full("top"),
		Passes: nanopass.Build(
			rewriting("lower-inc", top, middle, "inc", "(+ $1 1)"),
			rewriting("lower-dbl", middle, bottom, "dbl", "(+ $1 $1)"),
			rewriting("wrong-inc", top, middle, "inc", "(+ $1 2)"),
			rewriting("swap", bottom, nil, "+", "(+ $2 $1)"),
			rewriting("drop-left", bottom, nil, "+", "$2"),
		),
		Pipelines: `
			default = "sound"
			pipeline.sound.passes = ["lower-inc", "lower-dbl", "swap"]
			pipeline.early.passes = ["wrong-inc", "lower-dbl", "swap"]
			pipeline.late.passes = ["lower-inc", "lower-dbl", "swap", "drop-left", "swap"]`,
		Evaluators: []workbench.Evaluator{{IR: top.IR, Run: evaluate}, {IR: bottom.IR, Run: evaluate}},
		Generate:   func(seed uint64) string { return fmt.Sprintf("(show a\n(dbl\n(inc %d)))\n(show b 7)\n", seed) },
	}
}

// expect runs a command on a program, and checks its exit code and all that it prints.
func expect(t *testing.T, c *workbench.Compiler, command, program string, code int, pattern string) {
	t.Helper()
	t.Setenv("TMPDIR", t.TempDir())
	var out strings.Builder
	assert.Equal(t, code, c.Run(t.Context(), strings.Fields("ladder "+command), strings.NewReader(program), &out, &out), out.String())
	assert.Regexp(t, "(?s)"+pattern, out.String())
}

func TestAnIRWithoutAnEvaluatorIsPassedOver(t *testing.T) {
	expect(t, ladder(), "--check-semantics -", "(show a (inc 2))", 0, "^3\nladder: middle has no evaluator, so the program was not run in that IR\n$")
	expect(t, ladder(), "--check-semantics --pipeline early -", "(show a (inc 2))", 70,
		"pass wrong-inc or pass lower-dbl changed what the program does; an evaluator for middle would tell more")
	expect(t, ladder(), "--passes lower-inc -", "(show a 1)", 2, "cannot be run, since middle has no evaluator")
}

func TestCommandsSayWhatTheCompilerLacks(t *testing.T) {
	c := ladder()
	c.Evaluators, c.Generate = nil, nil
	expect(t, c, "--check-semantics -", "(show a 1)", 2, "--check-semantics needs an evaluator")
	expect(t, c, "bisect -", "(show a 1)", 2, "bisect needs an evaluator")
	expect(t, c, "fuzz", "", 2, "fuzz needs a generator")
	expect(t, c, "--emit bottom -", "(show a (inc 1))", 0, `^\(show a \(\+ 1 1\)\)\n$`)
	expect(t, c, "check -", "(show a (inc))", 1, "<stdin>:1:9: error: well-shaped: in a: `inc` cannot have 0 children")
	expect(t, &workbench.Compiler{Name: "ladder"}, "passes", "", 70, "needs a Name, an Extension")
}

func TestOnlyTheFirstRunAsksTheWorld(t *testing.T) {
	expect(t, ladder(), "--check-semantics -", "(show a (inc (clock)))", 0, "^2\n")
	expect(t, ladder(), "--check-semantics -", "(show a (dbl (clock)))", 70, `asks the host for \[the time\] where the first asked for \[\]`)
}

func TestBisect(t *testing.T) {
	const program = "(show a (+ 5 0)) (show b (+ 5 1)) (show c (+ 5 2))"
	expect(t, ladder(), "bisect -", program, 0, "^No pass changes")
	expect(t, ladder(), "bisect --pipeline late -", program, 70, "^pass drop-left changed what the program does, in b\n.*-\\(show b .*To shrink")
	expect(t, ladder(), "bisect --pipeline early -", "(show a (inc 1))", 70, "^pass wrong-inc or pass lower-dbl changed")
}

func TestCompare(t *testing.T) {
	expect(t, ladder(), "compare sound late -", "(show a (+ 5 0))", 0, `sound +late.*compile time.*size in bottom +4 +2 +0.50.*run time.*are the same`)
	expect(t, ladder(), "compare sound late -", "(show a (+ 5 1))", 1, `the results differ.*output sound.*output late.*-6\n\+5`)
	expect(t, ladder(), "compare sound lat -", "", 2, `did you mean "late"`)
	expect(t, ladder(), "compare sound -", "", 2, "two pipelines")
}

func TestFuzz(t *testing.T) {
	expect(t, ladder(), "fuzz --programs 5 --seed 3", "", 0, "No fault in 5 programs, from seed 3.\n$")
	expect(t, ladder(), "fuzz --pipeline late --seed 3", "", 70, `pass drop-left changed.*seed 3:\n\(show a\s+\(dbl\s+1\)\)\n.*--check-semantics --passes`)

	c := ladder()
	c.Generate = func(seed uint64) string { return []string{"(show a 1)", "(oops)"}[seed%2] }
	expect(t, c, "fuzz --programs 4", "", 0, "No fault in 2 .*2 more did not compile or did not end; for seed 1: .*changed no program:\n  swap\n$")
	expect(t, c, "fuzz --programs 1 --seed 1", "", 1, "no program could be tested")
}
