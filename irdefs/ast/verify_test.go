package ast_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/irdefs/source"
)

// in puts statements into a function, in a module with something of each kind to refer to.
func in(statements string) string {
	return "(func f (params p.1 q) (block " + statements + ` (return null)))
		(box B) (global-var G) (enum E (variant E::V (field x) (field y))) (func none (params) (block (return 1)))`
}

func violations(t *testing.T, m *ast.Module, inForce ...*irdefs.Invariant) (found []*irdefs.Violation) {
	t.Helper()
	checker := irdefs.NewChecker(inForce)
	for _, d := range m.Decls {
		found = append(found, checker.Check(d)...)
	}
	return found
}

func TestBrokenTreesTripTheirInvariant(t *testing.T) {
	for _, c := range []struct {
		invariant     *irdefs.Invariant
		text, message string
	}{
		{ast.WellShaped, "(block)", "`block` is not a declaration"},
		{ast.WellShaped, in("(+ 1)"), "`binary` cannot have 1 children"},
		{ast.WellShaped, in("(? true 1 true 2)"), "`ternary` cannot have 4 children"},
		{ast.WellShaped, in("(not (return 1))"), "`return` is not an expression"},
		{ast.WellShaped, in("(if true 1)"), "`int` is not a block"},
		{ast.WellShaped, in("(= 1 1)"), "is not a target"},
		{ast.WellShaped, in("(|> 1 2)"), "is not a call"},
		{ast.WellShaped, in("(block :static)"), "does not take :static"},
		{ast.WellShaped, in("(binary ** 1 2)"), "no such operator"},
		{ast.WellShaped, in("(+ :flipped 1 2)"), "only a comparison"},
		{ast.WellShaped, in("(test odd true)"), "simple or complex"},
		{ast.WellShaped, in("(payload -1 q)"), "out of range"},
		{ast.WellShaped, in("(local (me) 1)"), "only the first parameter"},
		{ast.WellShaped, in("(match 1 (arm (wildcard) true 1) (arm (literals 1) true 2))"), "must come last"},
		{ast.WellShaped, "(class C (field x 1))", "none in a class"},
		{ast.WellShaped, "(enum E (variant V))", "named E::V"},

		{ast.UniqueNames, "(global-var a) (box a)", "the name is taken"},
		{ast.UniqueNames, "(func a :entry (params) 1) (box B (method m :entry (params) 1))", "already an entry"},

		{ast.Scoped, in("x"), "not in scope"},
		{ast.Scoped, in("(local x.2 x.2)"), "not in scope"},
		{ast.Scoped, in("(block (local x.2 1)) x.2"), "not in scope"},
		{ast.Scoped, in("(block (local x 1)) x"), "not in scope"},
		{ast.Scoped, in("(for i 0 i (block))"), "not in scope"},
		{ast.Scoped, in("(catch e e 1)"), "not in scope"},
		{ast.Scoped, in("(local p.1 1)"), "declared twice"},
		{ast.Scoped, in("(local x.0 1)"), "numbered from 1"},
		{ast.Scoped, in("(me)"), "no `me`"},
		{ast.Scoped, "(box B) (func f (params) (from m (box-ref B)))", "no `me`"},
		{ast.Scoped, in("(?. (subject) 1)"), "no `?.`"},
		{ast.Scoped, in("(?. 1 (fn (params) (subject)))"), "no `?.`"},

		{ast.Resolved, in("(global-ref B)"), "no global named B"},
		{ast.Resolved, in("(call g)"), "no function named g"},
		{ast.Resolved, in("(direct f 1)"), "f has 2 parameters, not 1"},
		{ast.Resolved, in("(closure none)"), "no parameter for the receiver"},
		{ast.Resolved, in("(make E::V 1)"), "E::V has 2 fields, not 1"},
		{ast.Resolved, in("(|> 1 (make E::V 1 2))"), "E::V has 2 fields, not 3"},
		{ast.Resolved, in("(record E::V (field x 1) (field x 2))"), "each declared field once"},
		{ast.Resolved, in("(builtin prnt 1)"), "no built-in named prnt"},
		{ast.Resolved, in("(builtin print)"), "does not take 0 arguments"},
		{ast.Resolved, in("") + "(box C (parent D))", "no box named D"},
		{ast.Resolved, in("") + "(class C (getter g (func-ref f)))", "only the receiver"},
		{ast.Resolved, in("(alloc F::V)") + "(class F::V)", "no box named F::V"},

		{ast.ExitsEnclosed, in("(break)"), "no loop"},
		{ast.ExitsEnclosed, in("(loop (seq (continue) true) (block))"), "no loop"},
		{ast.ExitsEnclosed, in("(loop true (block (fn (params) (block (break)))))"), "no loop"},

		{ast.Started, in(""), "no hidden entry"},
		{ast.Started, "(func main :entry :hidden (params args) 1)", "no hidden entry"},
		{ast.BareFields, "(box B (field x 1))", "has an initialiser"},
		{ast.PropertiesRead, in("(= (. p q) (. p q))") + "(box C (property p 1))", "p is a property"},
		{ast.FixedCaptures, in("(fn (params) p.1) (= p.1 2)"), "a lambda captures p.1"},
		{ast.ExplicitReturns, "(func f (params) (block 1))", "does not end in a return"},
		{ast.KeptAlive, in("(builtin weak q)"), "and not `keep`"},
		{ast.BooleanConds, in("(if true (block))"), "not a test"},
		{ast.BooleanConds, in("(loop (test simple q) (block))"), "may not be a Bool"},
		{ast.BooleanConds, in("(not (? (test simple true) true 1))"), "may not be a Bool"},
		{ast.IR.No(ast.While)[0], in("(while true (block))"), "`while` should not occur"},
	} {
		t.Run(c.invariant.Name, func(t *testing.T) {
			found := violations(t, mustParse(t, c.text), c.invariant)
			require.Len(t, found, 1, c.text)
			assert.Same(t, c.invariant, found[0].Invariant, c.text)
			assert.Contains(t, found[0].Message, c.message, c.text)
			assert.NotEqual(t, source.NoPos, found[0].Pos, c.text)
		})
	}
}

func TestViolationsNameTheirPlace(t *testing.T) {
	found := violations(t, mustParse(t, in("(+ x (break))")))
	require.Len(t, found, 2)
	assert.EqualError(t, found[0], "scoped: in f: the variable is not in scope, at `x`")
	assert.EqualError(t, found[1], "well-shaped: in f: `break` is not an expression, at `(break)`")
}

func TestTreesThatNoTextCanSpell(t *testing.T) {
	for want, damage := range map[string]func(*ast.Node){
		"is missing":      func(not *ast.Node) { not.Kids[0] = nil },
		"contains itself": func(not *ast.Node) { not.Kids[0] = not },
	} {
		m := mustParse(t, "(global g (not true))")
		damage(m.Decls[0].Root.Kids[0])
		assert.ErrorContains(t, irdefs.Check(m), want)
	}
}

func TestLanguagesDifferInTheirForms(t *testing.T) {
	const start = "(func <start> :entry :hidden (params) (block (return %s)))"
	accepts := func(l *irdefs.Language, text string) bool {
		return len(violations(t, mustParse(t, text), l.Invariants()...)) == 0
	}

	assert.True(t, accepts(ast.Surface, "(function f (params x) (?? x 1))"))
	assert.False(t, accepts(ast.Surface, fmt.Sprintf(start, "1")))
	assert.False(t, accepts(ast.Core, fmt.Sprintf(start, "(?? 1 2)")))
	assert.True(t, accepts(ast.Core, fmt.Sprintf(start, "(|| 1 2)")))
	assert.False(t, accepts(ast.Lowered, fmt.Sprintf(start, "(|| true false)")))
	assert.True(t, accepts(ast.Lowered, fmt.Sprintf(start, "(any-of true (truthy 1))")))
}

func TestAddKeepsNamesUnique(t *testing.T) {
	m := mustParse(t, "(global-var g) (global-var g#2)")
	added := m.Add(ast.Named(ast.GlobalVar, source.NoPos, "g")).Root
	assert.Equal(t, "g#3", added.Name)
	assert.Same(t, added, m.Lookup("g#3"))
	assert.NoError(t, irdefs.Check(m))

	added.Name = "h"
	assert.ErrorContains(t, irdefs.Check(m), "Module.Reindex is due")
	m.Reindex()
	assert.NoError(t, irdefs.Check(m))
}
