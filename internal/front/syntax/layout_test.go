package syntax_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hkc/hkc/internal/front/syntax"
	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/irdefs/source"
)

const sample = `#!/usr/bin/env hkc
using a.b-c as C // why
interface box Named<T> { name(): String }
@rune Public
box Pair<A, B> from Base implements Named<A> {
  /* two
     lines */
  public weak first: A
  init { x, weak y }
  size: Map<A, List<B>> => 2
  @hint(inline)
  swap(a: A, b): Pair { return new Pair<B, A>(b, (a + 1) * -2) }
}
enum Opt { None, Some(Int), Rec { x: Int } }
global G = %{"k" => [1.5, 'two']}
local p, q
for i in 0..3 { p = match i { _ => G?.k, 1 | 2 if q => fn { i } } }
try { nowait f = Opt::Rec { x: 1 } } catch (Error e) { return } catch { loop { } } # end`

type parsed struct {
	*syntax.File
	source *source.File
	errors source.Diagnostics
}

func parse(text string) parsed {
	files := &source.Set{}
	file := files.Add("a.hako", text)
	tree, errors := syntax.Parse(files, file, syntax.KeepLayout)
	return parsed{tree, file, errors}
}

func (p parsed) text(r syntax.Range) string {
	return p.source.Text[r.Start-p.source.Pos(0) : r.End-p.source.Pos(0)]
}

// path returns the text of each node around the first place where marker occurs.
func (p parsed) path(marker string) (texts []string) {
	for _, n := range p.Path(p.source.Pos(strings.Index(p.source.Text, marker))) {
		texts = append(texts, p.text(p.Layout.Range(n)))
	}
	return texts
}

// assertLossless checks that the tokens hold all the text, and that the range of
// each node holds those of its children.
func (p parsed) assertLossless(t *testing.T) {
	t.Helper()
	end := p.source.Pos(0)
	for _, token := range p.Layout.Tokens {
		require.LessOrEqual(t, end, token.Start, p.source.Text)
		require.Empty(t, strings.TrimSpace(p.text(syntax.Range{Start: end, End: token.Start})), p.source.Text)
		end = token.End
	}
	require.Empty(t, strings.TrimSpace(p.source.Text[end-p.source.Pos(0):]), p.source.Text)
	for _, root := range append(p.Decls, p.Script) {
		root.Walk(func(n *ast.Node) bool {
			outer := p.Layout.Range(n)
			for _, kid := range n.Kids {
				if r := p.Layout.Range(kid); r.Start < r.End {
					require.True(t, outer.Contains(r.Start) && outer.Contains(r.End), "%q in %q", p.text(r), p.text(outer))
				}
			}
			return true
		})
	}
}

func TestCommentsAndAnnotationsAreKept(t *testing.T) {
	p := parse(sample)
	require.Empty(t, p.errors)
	p.assertLossless(t)

	var comments, annotations []string
	for _, token := range p.Layout.Tokens {
		if token.Class == syntax.Comment {
			comments = append(comments, p.text(token.Range))
		}
	}
	for _, a := range p.Layout.Annotations {
		annotations = append(annotations, p.text(a.Range))
	}
	assert.Equal(t, []string{"#!/usr/bin/env hkc", "// why", "/* two\n     lines */", "# end"}, comments)
	assert.Equal(t, []string{
		"<T>", "String", "@rune Public", "<A, B>", "Named<A>", "A", "Map<A, List<B>>", "@hint(inline)", "A", "Pair", "<B, A>",
		"Int", "Int", "Error",
	}, annotations)
	assert.Equal(t, "using a.b-c as C", p.text(p.Usings[0].Range))
}

func TestTokensTellWhereItemsBegin(t *testing.T) {
	p := parse("box B { x y(a, if) { f(1 2) match a { 3 => a.box } } } enum E { V }")
	require.Empty(t, p.errors)
	first := map[syntax.Item][]string{}
	for _, token := range p.Layout.Tokens {
		if token.Begins != syntax.NoItem {
			first[token.Begins] = append(first[token.Begins], p.text(token.Range))
		}
		if text := p.text(token.Range); text == "if" {
			assert.Equal(t, syntax.Identifier, token.Class, "a keyword that is a name")
		}
	}
	assert.Equal(t, map[syntax.Item][]string{
		syntax.Statement: {"box", "f", "match", "enum"}, syntax.Member: {"x", "y"},
		syntax.Element: {"a", "if", "1", "2"}, syntax.Alternative: {"3", "V"},
	}, first)
}

func TestRanges(t *testing.T) {
	p := parse(sample)
	assert.Equal(t, []string{
		"@hint(inline)\n  swap(a: A, b): Pair { return new Pair<B, A>(b, (a + 1) * -2) }",
		"{ return new Pair<B, A>(b, (a + 1) * -2) }", "return new Pair<B, A>(b, (a + 1) * -2)",
		"new Pair<B, A>(b, (a + 1) * -2)", "(a + 1) * -2", "(a + 1)", "1",
	}, p.path("1) *")[1:])
	assert.Equal(t, []string{"public weak first: A"}, p.path("first")[1:])
	assert.Equal(t, []string{"(a: A, b): Pair", "a: A"}, p.path("a: A")[2:])
	assert.Equal(t, []string{"local p", "p"}, p.path("p, q")[1:])
}

func TestAFailedStatementBecomesAnErrorNode(t *testing.T) {
	p := parse("function f() {\n  1 + * 2\n  local x = )\n  return x\n")
	assert.Len(t, p.errors, 3)
	require.Len(t, p.Decls, 1, "the function is kept although it is never closed")
	body := p.Decls[0].Body().Kids
	require.Len(t, body, 3)
	assert.Equal(t, []ast.Form{syntax.Error, syntax.Error, ast.Return}, []ast.Form{body[0].Form, body[1].Value().Form, body[2].Form})
	assert.Equal(t, "1 + * 2", p.text(p.Layout.Range(body[0])))
}

func TestDamagedTextLosesNothing(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 0))
	for cut := range len(sample) {
		parse(sample[:cut]).assertLossless(t)
		parse(sample[:cut] + sample[min(cut+1+r.IntN(9), len(sample)):]).assertLossless(t)
	}
}
