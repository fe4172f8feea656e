package tree_test

import (
	"cmp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/rules"
	"github.com/hkc/hkc/irdefs/source"
	"github.com/hkc/hkc/irdefs/tree"
)

var calc = tree.Declare(tree.Spec{Name: "calc", Ops: ops, Grammar: `
	Func  = (func NAME :main scope Params Expr)   ; a comment
	Params = (params Binder*)
	Expr  = (int INT) | (string NAME) | (bool INT) | (null) | (float INT)
	      | (+ Expr Expr) | (- Expr Expr) | (/ Expr Expr) | (compare {< <=} Expr Expr)
	      | (let scope Binder Expr ^ Expr) | (call NAME Expr*) | (or:|| Expr Expr+)
	      | (if [Expr Expr]+ Expr?) | (seq vertical Expr* Expr)
	Binder, Expr = (name NAME)`})

var ops = map[string]tree.Op{
	"+": tree.IntOp(true, func(a, b int64) int64 { return a + b }),
	"-": tree.IntOp(false, func(a, b int64) int64 { return a - b }),
}

func parse(t *testing.T, g *tree.Grammar, text string) *tree.Program {
	t.Helper()
	files := &source.Set{}
	p, err := g.IR.Parse(files, files.Add("t", text))
	require.NoError(t, err)
	return p.(*tree.Program)
}

func TestTextSurvivesWithItsPositions(t *testing.T) {
	const text = `(func f :main (params x)
  (seq
    (let y (<= x 1.5) (|| y true null))
    (call "a b" "c\n" -3)))
`
	p := parse(t, calc, text)
	require.NoError(t, irdefs.Check(p))
	assert.Equal(t, text, irdefs.Text(p))
	var out irdefs.Printer
	p.Funcs[0].Print(&out)
	for i, line := range out.Lines {
		assert.Equal(t, i+1, p.Files.Position(line.Pos).Line)
	}
}

func TestTheCheckerFollowsTheGrammar(t *testing.T) {
	for body, want := range map[string]string{
		"(if 1 2)":                 "",
		"(if 1 2 3 4 5)":           "",
		"(seq 1)":                  "",
		"(let x x x)":              "",
		"(if 1)":                   "`if` cannot have 1 children",
		"(seq)":                    "`seq` cannot have 0 children",
		"(|| 1)":                   "`or` cannot have 1 children",
		"(+ 1 2 3)":                "`+` cannot have 3 children",
		"(params)":                 "`params` is not an expr",
		"(let 1 2 3)":              "`int` is not a binder",
		"(+ :main 1 2)":            "`+` does not take :main",
		"(compare > 1 2)":          "no such operator",
		"(let y y 1)":              "the variable y is not in scope",
		"(+ (let y 1 y) y)":        "the variable y is not in scope",
		"(call f" + many(70) + ")": "",
		"(+" + many(64) + ")":      "cannot have 64 children",
	} {
		if err := irdefs.Check(parse(t, calc, "(func f (params x) "+body+")")); want == "" {
			assert.NoError(t, err, body)
		} else {
			assert.ErrorContains(t, err, want, body)
		}
	}

	p := parse(t, calc, "(func f (params) (+ (+ 1 2) 3))")
	sum := p.Funcs[0].Root.Kids[1]
	sum.Kids[1] = sum
	assert.ErrorContains(t, irdefs.Check(p), "the node has two parents")
	sum.Kids[1] = nil
	assert.ErrorContains(t, irdefs.Check(p), "an expr is missing")
}

func many(count int) string { return strings.Repeat(" 1", count) }

func TestADifferenceAddsReplacesAndRemoves(t *testing.T) {
	flat := calc.Derive(tree.Spec{Name: "flat", Grammar: `
		- let string
		+ Atom = (int INT) | (name NAME)
		+ Expr = Atom | (+ Atom Atom) | (abs Atom)
		- Binder`})
	assert.Equal(t, calc.Form("+"), flat.Form("+"))
	assert.NoError(t, irdefs.Check(parse(t, flat, "(func f (params) (- (abs free) (+ 1 2)))")))
	assert.ErrorContains(t, irdefs.Check(parse(t, flat, "(func f (params) (+ (+ 1 2) 3))")), "`+` is not an atom")
	assert.NoError(t, irdefs.Check(parse(t, calc, "(func f (params) (+ (+ 1 2) 3))")), "the parent is as it was")

	left := parse(t, calc, "(func f (params) (let x 1 x))")
	left.Grammar = flat
	assert.ErrorContains(t, irdefs.Check(left), "flat has no form `let`")
	for text, want := range map[string]string{"(let x 1 x)": `1:2: error: unknown form "let"`, `(abs "a")`: "1:6: error: flat has no form `string`"} {
		files := &source.Set{}
		_, err := flat.IR.Parse(files, files.Add("t", text))
		assert.ErrorContains(t, err, want)
	}
}

func TestAMalformedGrammarIsRefused(t *testing.T) {
	for grammar, want := range map[string]string{
		"":                 "it has no rule",
		"A = (a B)":        "no rule declares the sort B",
		"A = (a) | (a)":    "the form a is declared twice",
		"A = (a A":         "the production of a is not closed, in: A = (a A",
		"A = (a A* A*)":    "at most one child may follow repeated ones",
		"A = (a [A A A]*)": "brackets must hold two sorts",
		"A = (a ^ A)":      "^ must follow a binder",
		"A = (a expr)":     `but found "expr"`,
		"A (a)":            "expected =",
		"A = (a) (b)":      "expected |",
		"A = ()":           "a production starts with the name of its form",
		"A = (a *)":        "expected a sort",
	} {
		func() {
			defer func() { assert.Contains(t, recover(), want, grammar) }()
			tree.Declare(tree.Spec{Name: "bad", Grammar: grammar})
		}()
	}
}

func TestFreshAvoidsTheNamesInUse(t *testing.T) {
	f := parse(t, calc, "(func f (params t_7 x) x)").Funcs[0]
	assert.Equal(t, []string{"t_8", "t_9"}, []string{f.Fresh("t"), f.Fresh("t_7")})
}

func TestRulesKeepEffects(t *testing.T) {
	const text = `
		(+ x 0) => x
		(- x x) => 0
		(- (+ x y) y) => x
		(- 0 (- x y)) => (- y x)
		(- x 1) => (- (+ x x) (+ x 1))
		(if true x y) => x`
	ints := calc.Derive(tree.Spec{Name: "ints", Grammar: "- string null float"})
	set := rules.Trusted(ints.IR.Rules.Dialect(), rules.Source{Text: text})
	for before, after := range map[string]string{
		"(+ 0 (call g))":                 "(call g)",
		"(- x x)":                        "0",
		"(- (+ (call g) y) y)":           "", // g may assign to y
		"(- (+ y x) y)":                  "x",
		"(- 0 (- x y))":                  "(- y x)",
		"(- 0 (- (call g) (call h)))":    "",
		"(- 0 (- (/ 1 x) 5))":            "(- 5 (/ 1 x))",
		"(- (+ x y) 1)":                  "(- (+ (+ x y) (+ x y)) (+ (+ x y) 1))",
		"(- (call g) 1)":                 "",
		"(if true (+ x 0) (call never))": "x",
	} {
		p := parse(t, ints, "(func f (params x y) "+before+")")
		changed, err := ints.IR.Rules.Apply(set, p.Funcs[0], nil)
		require.NoError(t, err)
		assert.Equal(t, cmp.Or(after, before), ints.Brief(p.Funcs[0].Root.Kids[1]))
		assert.Equal(t, after != "", changed, before)
		assert.NoError(t, irdefs.Check(p), before)
	}
}
