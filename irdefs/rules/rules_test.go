package rules

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// toy is an IR of machine words, with one machine instruction and one load.
var toy = &Dialect{
	Types: []BasicType{{Name: "word", Kind: IntKind}, {Name: "flag", Kind: BoolKind}},
	Ops: []Op{
		{Name: "add", Operands: twoWords, Gives: 1, Commutative: true, Folds: true},
		{Name: "sub", Operands: twoWords, Gives: 1, Folds: true},
		{Name: "mul", Operands: twoWords, Gives: 1, Commutative: true, Folds: true},
		{Name: "div", Operands: twoWords, Gives: 1, Folds: true},
		{Name: "shl", Operands: twoWords, Gives: 1, Folds: true},
		{Name: "shr", Operands: twoWords, Gives: 1, Folds: true},
		{Name: "lt", Operands: twoWords, Gives: 2, Folds: true},
		{Name: "ge", Operands: twoWords, Gives: 2, Folds: true},
		{Name: "not", Operands: []Operand{{Type: 2}}, Gives: 2, Folds: true},
		{Name: "addi", Operands: []Operand{{Type: 1}, {Type: 1, Immediate: true}}, Gives: 1},
		{Name: "load", Operands: []Operand{{Type: 1}}, Gives: 1},
		{Name: "first", Operands: []Operand{{}}, More: 3},
	},
	Eval: func(code int, args []Const) (Const, error) {
		a, b := args[0].Int, args[len(args)-1].Int
		switch code {
		case 3:
			if b == 0 {
				return Const{}, errors.New("division by zero")
			}
			return Int(a / b), nil
		case 10:
			return Const{}, ErrCannotRun
		}
		return []Const{
			Int(a + b), Int(a - b), Int(a * b), {}, Int(a << (b & 63)), Int(a >> (b & 63)),
			Bool(a < b), Bool(a >= b), Bool(a == 0), Int(a + b), {}, args[0],
		}[code], nil
	},
	Functions: []Function{{"fits32", 1, func(a []Const) (Const, bool) { return Bool(a[0].Int == int64(int32(a[0].Int))), true }}},
	Queries:   []Query{{"one-use", 1, nil}, {"natural", 1, func(a []Const) bool { return a[0].Int >= 0 }}},
	Relations: map[string]func(int) (int, bool){"opposite": func(code int) (int, bool) { return 13 - code, code == 6 || code == 7 }},
}

var twoWords = []Operand{{Type: 1}, {Type: 1}}

// tree builds the instructions of a pattern, whose variables are parameters.
func tree(text string) (m *model, root *node, names map[*node]string) {
	s := Trusted(toy, Source{Text: text + " => 0"})
	rule, m, names := s.instances(s.rules[0], anyRoot)[0], &model{d: toy}, map[*node]string{}
	variables := make([]*node, len(rule.variables))
	for i, v := range rule.variables {
		variables[i] = &node{t: v.t, value: Int(1)}
		names[variables[i]] = v.name
	}
	return m, m.build(rule.pattern, variables), names
}

func show(n *node, names map[*node]string) string {
	if n.constant {
		return n.value.String()
	} else if !n.instruction {
		return names[n]
	}
	text := "(" + toy.Ops[n.code].Name
	for _, operand := range n.operands {
		text += " " + show(operand, names)
	}
	for _, c := range n.immediates {
		text += " " + c.String()
	}
	return text + ")"
}

// forwarding keeps the value that the root comes down to.
type forwarding struct {
	*model
	result *node
}

func (f *forwarding) Forward(_, v *node) { f.result = v }

func TestRewrites(t *testing.T) {
	set, err := Load(toy, Source{Text: "\uFEFF# identities\r\n" + `
		(add|sub x 0) => x // a comment (
		(sub x x)=>0
		(mul x 9) => (add (mul x 8) x)
		(mul x c) => (shl x (log2 c))
		(add (add x a) b) => (add x (add a b))
			if (const a) (const b)
		(sub a b) => (sub a b) if (const a) (const b)
		(add c x) => (add x c) if (const c) (var x)
		(sub x c) =>
			(addi x (sub 0 c)) if (fits32 c)
		(addi (addi x a) b) => (addi x (add a b))
		(sub v:(add x y) y) => x if (one-use v)
		(not ($op x y)) => ($op.opposite x y)
		(first x:word _ ...) => x`})
	require.NoError(t, err)
	for before, after := range map[string]string{
		"(add p 0)": "p", "(add 0 p)": "p", "(sub p 0)": "p", "(sub 0 p)": "(sub 0 p)",
		"(sub p p)": "0", "(sub p q)": "(sub p q)", "(sub 5 3)": "2",
		"(mul 8 p)": "(shl p 3)", "(mul p 6)": "(mul p 6)", "(mul p q)": "(mul p q)",
		"(mul p 9)":         "(add (shl p 3) p)",
		"(add 2 (add 1 p))": "(add p 3)", "(add (add p 1) -1)": "p", "(add (add p q) 1)": "(add (add p q) 1)",
		"(add 1 p)": "(add p 1)", "(add p 1)": "(add p 1)",
		"(sub p 5)": "(addi p -5)", "(sub p 0x100000000)": "(sub p 4294967296)", "(sub (addi p 7) 5)": "(addi p 2)",
		"(sub (add p q) p)": "q", "(not (lt p q))": "(ge p q)", "(not (ge p q))": "(lt p q)",
		"(first p:word q r)": "p", "(first p:word)": "(first p)", "(first p q)": "(first p q)",
	} {
		m, root, names := tree(before)
		f := &forwarding{m, root}
		changed, err := (&Rewriter[*node, *node]{Rules: set, Func: f}).Rewrite(root)
		require.NoError(t, err)
		require.Equal(t, after, show(f.result, names), before)
		if before == after {
			require.False(t, changed, before)
		}
	}
	for _, r := range set.Rules() {
		require.Positive(t, r.Fired(), "%s", r)
	}
}

func TestRefusals(t *testing.T) {
	for text, message := range map[string]string{
		"(div x 2) => (shr x 1)":                            "for x = -1: the pattern gives 0, but the result gives -1",
		"(div 0 x) => 0":                                    `for x = 0: the pattern fails with "division by zero", but the result gives 0`,
		"(mul x 0) => (mul (div 1 x) 0)":                    `the pattern gives 0, but the result fails with "division by zero"`,
		"(shl (shl x a) b) => (shl x (add a b))":            "this rule is wrong",
		"(lt x (add x 1)) => true":                          "for x = 9223372036854775807",
		"(mul 0 (div 0 (sub x 123456))) => 1":               "this rule is wrong",
		"(div (sub x 123456) (sub x 123456)) => 1":          "for x = 123456",
		"(add|mul x 0) => x":                                "the pattern, with mul, gives 0",
		"(sub x c) => x if (lt c c)":                        "changes nothing",
		"(mul x 2) => (shl x 1)\n(shl x 1) => (mul x 2)":    "undo each other without end:\n  a.rules:7: (mul x 2) => (shl x 1)\n  a.rules:8: (shl",
		"(add x y) => (add y x)":                            "applies to its own result",
		"(sub x y) => (add (sub x y) 0)":                    "applies to its own result",
		"(load (add x 0)) => (load x)":                      "cannot be checked, because load cannot be run outside a program",
		"(not x) => (one-use x)":                            "uses the answer of one-use",
		"(mull x 1) => x":                                   `unknown operation "mull"; did you mean "mul"?`,
		"(first x:wrod) => x":                               `unknown type "wrod"`,
		"(not ($op x y)) => ($op.reverse x y)":              `unknown relation "reverse"`,
		"($op a b c d) => ($op.opposite a b)":               "no operation fits",
		"(mul x) => x":                                      "mul takes 2 operands, and has 1",
		"(mul x 1) => y":                                    "`y` is not a variable",
		"(mul x true) => x":                                 "true stands where word is needed",
		"(first x) => (add x 0)":                            "needs x to be word, but it may be false; write x:word",
		"(add|sub x 0) => (add|sub|mul x 0)":                "3 alternatives",
		"(mul x 99999999999999999999) => x":                 "fits in 64 bits",
		"(mul x 1 => x":                                     "expected `)`, found `=>`",
		"(mul x 1)":                                         "expected `=>`, but the rule ends",
		"(mul x 1) => x y":                                  "found `y`",
		"(mul x 1) => x if":                                 "expected a guard",
		"x => x":                                            "expected a pattern",
		"(mul x c) => x if (not (const c))":                 "must be a guard of its own",
		"(log2 x) => x":                                     "cannot be matched",
		strings.Repeat("(not ", 100000):                     "at most 200 words",
		strings.Repeat("(add x ", 11) + "x))))))))))) => x": "at most 10 commutative",
	} {
		_, err := Load(toy, Source{File: "a.rules", Line: 7, Text: text})
		require.ErrorContains(t, err, message, text)
		require.True(t, strings.HasPrefix(err.Error(), "a.rules:7: "), err)
	}
}

// The instruction below the root stays, and fails as it did.
func TestAFailureBelowTheRootIsKept(t *testing.T) {
	_, err := Load(toy, Source{Text: "(mul (div x y) 0) => 0"})
	require.NoError(t, err)
}

func TestAGuardCountsForWhatItProves(t *testing.T) {
	_, err := Load(toy, Source{Text: "(div x 2) => (shr x 1) if (natural x)"})
	require.NoError(t, err)
	_, err = Load(toy, Source{Text: "(div x 2) => (shr x 1) if (one-use x)"})
	require.ErrorContains(t, err, "for x = -1")
}

func TestALongChainIsNotALoop(t *testing.T) {
	m, root, _ := tree("(addi p 1)")
	for range 1000 {
		root = m.New(root.code, root.immediates, []*node{m.Insert(root)})
	}
	set := Trusted(toy, Source{Text: "(addi (addi x a) b) => (addi x (add a b))"})
	_, err := (&Rewriter[*node, *node]{Rules: set, Func: m}).Rewrite(root)
	require.NoError(t, err)
	require.Equal(t, "[1001]", fmt.Sprint(root.immediates))
}

func TestAFailedMatchAllocatesNothing(t *testing.T) {
	set := Trusted(toy, Source{Text: "(add (add x a) b) => x if (const a) (lt a b)\n(mull x"})
	m, root, _ := tree("(add (add p 2) 1)")
	w := &Rewriter[*node, *node]{Rules: set, Func: m}
	require.Zero(t, testing.AllocsPerRun(10, func() { _, _ = w.Rewrite(root) }))
}
