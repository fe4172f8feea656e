package loader_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hkc/hkc/internal/front/link"
	"github.com/hkc/hkc/internal/front/loader"
	"github.com/hkc/hkc/internal/front/resolve"
	"github.com/hkc/hkc/internal/front/syntax"
	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/ast"
	"github.com/hkc/hkc/irdefs/source"
)

// inMemory returns options for files that are not on the disk.
func inMemory(t *testing.T, files map[string]string) loader.Options {
	dir, tree := filepath.Join(t.TempDir(), "unsaved"), fstest.MapFS{}
	for name, text := range files {
		tree[loader.NameOf(filepath.Join(dir, name))] = &fstest.MapFile{Data: []byte(text)}
	}
	return loader.Options{Dir: dir, FS: tree, Warnings: true}
}

// definition says where the name at a marker in the entry file is declared.
func definition(p *resolve.Program, marker string) string {
	file, unit := p.Files.Files()[0], p.Units[len(p.Units)-1]
	path := unit.Syntax.Path(file.Pos(strings.Index(file.Text, marker)))
	if s := unit.Binding(path[len(path)-1]); s != nil && s.Decl != nil {
		return p.Files.Position(s.Decl.Pos).String()
	}
	return ""
}

func TestFileWithSyntaxErrorsResolves(t *testing.T) {
	options := inMemory(t, map[string]string{
		"hako.toml":    "[modules]\nshapes = \"lib/all.hako\"",
		"lib/all.hako": "box Circle { }\nfunction area(c) { return 3 * }",
	})
	program, diagnostics := loader.Analyse("a.hako", `using shapes
function f(radius) {
  local broken = 1 + )
  local c = new Circle()
  return area(c) + radius + broken + missing
`, options)
	require.NotNil(t, program)
	assert.Equal(t, "lib/all.hako:1:5", definition(program, "Circle()"))
	assert.Equal(t, "lib/all.hako:2:10", definition(program, "area(c)"))
	assert.Equal(t, "a.hako:4:9", definition(program, "c) + radius"))
	assert.Equal(t, "a.hako:2:12", definition(program, "radius + "))
	assert.Equal(t, "a.hako:3:9", definition(program, "broken + "))
	assert.Len(t, diagnostics, 4, "three of syntax, and one of a name")
	assert.ErrorContains(t, diagnostics, "Undefined variable: missing")
}

const everyForm = `enum E { A, R { x: Int, y: Int } }
box P { m() { } }
box B from P, Nothing { public { n }
  n: Int = 1
  once p: Int => me.typo
  m() { from P.m() P::m() m() return B.m() dead }
}
static function B.s(box) { nowait f = env.get("x") nowait f = E::R { y: 1, x: 2 } }
global G = 1
function main() {
  try { G |> isType("E") } catch (e) { new Nothing() } catch { 1 }
  match G { _ => { local t = 1; t }, A => E::A, R { y, x: _ } => y.is("B") }
}`

func TestResolvingAndLinkingChangeNoTree(t *testing.T) {
	files := &source.Set{}
	tree, diagnostics := syntax.Parse(files, files.Add("a.hako", everyForm), syntax.TreeOnly)
	require.Empty(t, diagnostics)
	dump := func() (nodes []string) {
		for _, root := range append(tree.Decls, tree.Script) {
			root.Walk(func(n *ast.Node) bool {
				nodes = append(nodes, fmt.Sprint(n.Form, uint(n.Flags), n.Pos, n.Name, n.Int, len(n.Kids)))
				return true
			})
		}
		return nodes
	}
	before := dump()
	program, diagnostics := resolve.Resolve(files, []*resolve.Unit{{Syntax: tree}}, true)
	require.NoError(t, diagnostics.Err())
	require.NoError(t, irdefs.Check(link.Link(program), ast.Bound.Invariants()...))
	assert.Equal(t, before, dump())
}

func TestEveryPrefixOfAFileResolves(t *testing.T) {
	for cut := range len(everyForm) {
		for _, text := range []string{everyForm[:cut], everyForm[:cut] + everyForm[cut+1:]} {
			program, _ := loader.Analyse("a.hako", text, loader.Options{Warnings: true})
			require.NotNil(t, program, text)
		}
	}
}

func TestDeepManifestIsRefused(t *testing.T) {
	options := inMemory(t, map[string]string{"hako.toml": "a = " + strings.Repeat("[", 3_000_000)})
	_, diagnostics := loader.Load("a.hako", "using x.y", options)
	assert.ErrorContains(t, diagnostics, "hako.toml:1:")
	assert.ErrorContains(t, diagnostics, "nested more than")
}

func numbered(count int, format string) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}

func TestLimitOnVariablesPassedThroughClosures(t *testing.T) {
	for _, open := range []string{"fn(a%d) { ", "try { local a%d = 0 ", "{ local a%d = 0 fini { } "} {
		nested := func(depth int, use string) source.Diagnostics {
			end := " }"
			if strings.HasPrefix(open, "try") {
				end = " } cleanup { }"
			}
			_, diagnostics := loader.Load("a.hako", numbered(depth, open)+use+strings.Repeat(end, depth), loader.Options{})
			return diagnostics
		}
		assert.Empty(t, nested(400, "0"+numbered(400, " + a%d")), open)
		assert.Empty(t, nested(1600, strings.Repeat("a0 + ", 1000)+"0"), open)
		assert.ErrorContains(t, nested(1600, "0"+numbered(1600, " + a%d")), "limit of 100000 variables", open)
	}
}

func TestLimitOnInheritedFields(t *testing.T) {
	for _, member := range []string{"f%d\n", "set%[1]d() { me.f%[1]d = 0 }\n"} {
		text := "box Base {\n" + numbered(2000, member) + "}\n" + numbered(1001, "box B%d from Base { }\n")
		_, diagnostics := loader.Load("a.hako", text, loader.Options{})
		assert.ErrorContains(t, diagnostics, "limit of 2000000 ancestors, fields and properties")
	}
}
