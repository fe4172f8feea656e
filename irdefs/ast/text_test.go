package ast_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/irdefs/source"
)

func parse(text string) (*ast.Module, error) {
	files := &source.Set{}
	program, err := ast.IR.Parse(files, files.Add("t.ast", text))
	if err != nil {
		return nil, err
	}
	return program.(*ast.Module), nil
}

func mustParse(t *testing.T, text string) *ast.Module {
	t.Helper()
	m, err := parse(text)
	require.NoError(t, err)
	return m
}

// withoutPositions returns the roots of m, as a value that can be compared.
func withoutPositions(m *ast.Module) (roots []*ast.Node) {
	for _, d := range m.Decls {
		root := d.Root.Clone()
		root.Walk(func(n *ast.Node) bool {
			n.Pos = source.NoPos
			return true
		})
		roots = append(roots, root)
	}
	return roots
}

const sample = `(class A :static
  (field n :public :weak)
  (bind m (func-ref A.m)))

(func A.m :inline (params me.1 x)
  (block
    (if (< :flipped x -1.5)
      (block
        (return (neg 1e+300)))
      (block))
    (return (match "a\tb"
      (arm (literals null true) true (payload 0 me.1))))))
`

func TestTextLayout(t *testing.T) {
	m := mustParse(t, sample)
	require.NoError(t, irdefs.Check(m))
	assert.Equal(t, sample, irdefs.Text(m))
	assert.Equal(t, sample, irdefs.Text(mustParse(t, "\uFEFF; comment\r\n"+strings.ReplaceAll(sample, "\n", " ; more\r\n"))))
}

func TestEachLineHasItsPosition(t *testing.T) {
	m := mustParse(t, sample)
	var p irdefs.Printer
	m.Decls[1].Print(&p)
	for i, line := range p.Lines {
		assert.Equal(t, i+5, m.Files.Position(line.Pos).Line, line.Text)
	}
}

func TestAnyNameOrNumberSurvives(t *testing.T) {
	awkward := rapid.SampledFrom([]string{"", "true", "null", "1", "a.1", ":static", "(", `"`, ";", "\xff", "e", "-", "日本", "a\u00a0b"})
	rapid.Check(t, func(t *rapid.T) {
		name, number := rapid.OneOf(awkward, rapid.String()).Draw(t, "name"), rapid.Int64().Draw(t, "number")
		m := &ast.Module{}
		m.Add(ast.Named(ast.Global, 0, name, ast.New(ast.ArrayLit, 0,
			ast.Named(ast.String, 0, name), ast.Named(ast.Name, 0, name), ast.Named(ast.Fail, 0, name),
			&ast.Node{Form: ast.Var, Name: name, Int: 1}, &ast.Node{Form: ast.Int, Int: number}, &ast.Node{Form: ast.Float, Int: number},
			&ast.Node{Form: ast.Float, Int: int64(math.Float64bits(math.NaN()))})))
		back, err := parse(irdefs.Text(m))
		require.NoError(t, err)
		require.Equal(t, withoutPositions(m), withoutPositions(back))
	})
}

func TestSyntaxErrorsHavePositions(t *testing.T) {
	for text, want := range map[string]string{
		"":                                     "1:1: error: expected a node",
		"(func f\n  (blok))":                   `2:4: error: unknown form "blok"`,
		"(func f (block)":                      "1:1: error: this bracket is not closed",
		"(global-var g))":                      "1:15: error: expected a node",
		"(func)":                               "1:6: error: expected a name",
		"(func f :fast)":                       `1:9: error: unknown flag ":fast"`,
		`(global g "a)`:                        "1:11: error: the string is not closed",
		"(global g 99999999999999999999)":      "1:11: error: expected a 64-bit integer",
		"(global g 1.2.3)":                     "1:11: error: expected a number or a variable",
		"(global g x.4000000000)":              "1:11: error: the variable number 4000000000 is too high",
		strings.Repeat("(not", ast.MaxDepth+1): "error: nesting is deeper than 500000",
	} {
		_, err := parse(text)
		assert.ErrorContains(t, err, want)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(sample)
	f.Add(`(enum E (variant E::V (field x))) (global "a b" (record E::V (field x (float 9221120237041090561))))`)
	f.Fuzz(func(t *testing.T, text string) {
		m, err := parse(text)
		if err != nil {
			var diagnostics source.Diagnostics
			require.ErrorAs(t, err, &diagnostics)
			require.NotNil(t, diagnostics[0].Position.File)
			return
		}
		_ = irdefs.Check(m, ast.Lowered.Invariants()...)                                       // it may find faults, but not panic
		if !slices.ContainsFunc(m.Decls, func(d *ast.Decl) bool { return d.LastVar > 1000 }) { // else printing may lower the limit
			printed := irdefs.Text(m)
			require.Equal(t, printed, irdefs.Text(mustParse(t, printed)))
		}
	})
}
