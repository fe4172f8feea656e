package lsp

import (
	"context"
	"io"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hkc/hkc/internal/driver"
	"github.com/hkc/hkc/internal/testkit/gen"
)

// rename applies a rename to the client's texts.
func (c *client) rename(params object, to string) error {
	var edit workspaceEdit
	params["newName"] = to
	err := c.Call(context.Background(), "textDocument/rename", params, &edit)
	for uri, edits := range edit.Changes {
		c.texts[c.nameOf(uri)] = apply(c.texts[c.nameOf(uri)], edits)
	}
	return err
}

// In each program, the `^` is the cursor and each `$` the name `old` that is to be renamed.
func TestRename(t *testing.T) {
	for _, code := range []string{
		"local ^$ = 1; { local old = $; print(old) }; fn { $ += 1 }",
		"function ^$() { $(); 1 |> $ }; box B { old() { old() } }",
		`box ^$ {}; box C from $ { f(p: Map<$>) { try {} catch ($ e) { match p { $(x) => p.is("$"), _ => new $() } } } }`,
		`enum ^$ { V }; print($::V.is("$::V"))`,
		`enum E { ^$(A) }; match E::$(1) { $(x) => x.is("E::$") }`,
		"box A { ^$() { $(); me.$() } }; box B from A { $() { from A.$() } }; box C { old() {} }; new B().$(); new C().old()",
		"box A { ^$() {} }; box B { $() {} }; for x in [new A(), new B()] { x.$() }",
		"box A { $ }; function f(a) { return a.^$ }; f(new A()); print(%{\"old\" => 1}.old)",
		"box A { birth() { me.^$ = 1 } }; box B { old }; local a = new A(); a.$ += a?.$; new B().old",
		"interface box I { $() }; box A implements I { ^$() {} }; box B implements I { $() {} }",
		"box A { ^$() {} }; function library(x) { x.$() }",
		"static box S { ^$(x) {} }; 1 |> S.$; local s = S; s.$(2)",
		"function f() { local ^$ = 1; print($); return nothing }\nfunction g() { if ( }",
	} {
		c := newClient(t, "a.hako", strings.NewReplacer("$", "old", "^", "").Replace(code))
		if assert.NoError(t, c.rename(c.at("a.hako", strings.ReplaceAll(code, "$", "old")), "新"), code) {
			assert.Equal(t, strings.NewReplacer("$", "新", "^", "").Replace(code), c.texts["a.hako"])
		}
	}
}

func TestRenameSpellsOutAShorthand(t *testing.T) {
	const code = "enum E { V { x: A } }; match E::V { x: 1 } { V { x } => x }"
	for pattern, want := range map[string]string{
		"V { ^x: A": "enum E { V { y: A } }; match E::V { y: 1 } { V { y: x } => x }",
		"=> ^x":     "enum E { V { x: A } }; match E::V { x: 1 } { V { x: y } => y }",
	} {
		c := newClient(t, "a.hako", code)
		require.NoError(t, c.rename(c.at("a.hako", pattern), "y"))
		assert.Equal(t, want, c.texts["a.hako"])
	}
}

func TestRenameSaysWhyNot(t *testing.T) {
	for _, test := range [][3]string{
		{"local ^a", "if", "a keyword"},
		{"local ^a", "b c", "no name"},
		{"^Math.sqrt(1)", "b", "nothing to rename"},
		{"Math.^sqrt(1)", "b", "built in"},
		{"local ^a; local b", "b", "already declared"},
		{"local ^a; { local b; print(a) }", "b", "a.hako:1:27 would mean something else"},
		{"function ^f() {}; exit(1)", "exit", "would mean something else"},
		{"function ^main() {}", "start", "start somewhere else"},
		{"function ^f() {}", "main", "start somewhere else"},
		{"local ^a\nif a + {", "b", "has a syntax error"},
		{"box A { ^toString() {} }", "text", "calls it by that name"},
		{"box A { ^f() {} }", "equals", "calls methods of that name"},
		{"box A { ^f() {} }; box B from A { g() {} }", "g", "in use at a.hako:1:34"},
		{"box A { ^x f() { me.y = 1 } }", "y", "in use at"},
		{"function g() {}; box A { ^f() { g() } }", "g", "would mean something else"},
		{"box A { ^length() {} }; for x in [new A(), \"s\"] { x.length() }", "size2", "may also be of a built-in method"},
		{"box A { ^x }; for o in [new A(), %{}] { o.x }", "y", "may also be a map"},
		{"box A { ^f() {} }; box B { f() {} }; function library(x) { x.f() }", "g", "may be of another box"},
		{"box A { ^x }; function f(a) { a.x }; oops", "y", "has errors"},
		{"[].^push(1)", "add", "no box declares it"},
	} {
		c := newClient(t, "a.hako", strings.Replace(test[0], "^", "", 1))
		assert.ErrorContains(t, c.rename(c.at("a.hako", test[0]), test[1]), test[2], test[0])
	}
}

func TestRenameAcrossPrograms(t *testing.T) {
	files := []string{
		"lib.hako", "box Old { value twice(other) { return other.value * 2 } }",
		"far.hako", "function make() { return new Old() }", // which has it only through one.hako
		"one.hako", "using \"./lib.hako\" as Old\nusing \"./far.hako\"\nmake().twice(new Old())",
		"sub/two.hako", "using \"../lib.hako\" as L\nprint(new L.Old().value + new L().value)",
		"apart.hako", "box Old { value }\nnew Old().value",
	}
	for _, test := range []struct{ file, at, to string }{{"lib.hako", "^Old", "New"}, {"lib.hako", "^value", "worth"}} {
		c := newClient(t, files...)
		require.NoError(t, c.rename(c.at(test.file, test.at), test.to))
		for i := 0; i < len(files)-2; i += 2 {
			assert.Equal(t, strings.ReplaceAll(files[i+1], test.at[1:], test.to), c.texts[files[i]])
		}
		assert.Equal(t, files[9], c.texts["apart.hako"])
	}

	c := newClient(t, files...)
	var found []location
	c.ask("textDocument/references", c.at("lib.hako", "^Old"), &found)
	assert.Len(t, found, 4)
	c.open("sub/two.hako", "// unsaved\n"+files[7])
	require.NoError(t, c.rename(c.at("sub/two.hako", "new ^L."), "Lib"))
	assert.Equal(t, "// unsaved\nusing \"../lib.hako\" as Lib\nprint(new Lib.Old().value + new Lib().value)", c.texts["sub/two.hako"])
}

// Each rename is to a name that the program has already, or to a fresh one. Whatever is not
// refused must leave the output as it was, apart from that name in messages. The names of
// types are part of the text of values, so those are not compared.
func TestRenamesKeepWhatGeneratedProgramsPrint(t *testing.T) {
	compiler := driver.Hakorune(pipelines(t))
	output := func(text string) string {
		var out strings.Builder
		compiler.Run(t.Context(), []string{"hkc", "--backend", "eval", "-"}, strings.NewReader(text), &out, io.Discard)
		return out.String()
	}
	done := 0
	for seed := range uint64(*rounds) {
		text, r := gen.Program(seed), rand.New(rand.NewPCG(seed, 1))
		want := output(text)
		c := newClient(t, "a.hako", text)
		f, err := newWorkspace(Options{}, nil).open(documentOf(c.uri("a.hako")))
		require.NoError(t, err)
		for round := range 12 {
			n, to := f.names()[r.IntN(len(f.names()))], "fresh"
			if round%2 == 0 {
				to = f.names()[r.IntN(len(f.names()))].text
			}
			params := c.document("a.hako")
			params["position"], c.texts["a.hako"] = f.span(n.Range).Start, text
			if isType := n.sort == sortBox || n.sort == sortEnum || n.sort == sortVariant; c.rename(params, to) == nil && !isType {
				done++
				blur := strings.NewReplacer(n.text, "", to, "")
				require.Equal(t, blur.Replace(want), blur.Replace(output(c.texts["a.hako"])), "%s to %s in seed %d", n.text, to, seed)
			}
		}
	}
	assert.Greater(t, done, 3**rounds)
}

func documentOf(uri string) (p documentParams) {
	p.TextDocument.URI = uri
	return p
}
