package loader_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hkc/hkc/internal/front/loader"
	"github.com/hkc/hkc/internal/front/syntax"
	"github.com/hkc/hkc/irdefs"
)

// The rules of the language and of modules are tested in package spectest. Here
// is what a text file of cases can't hold.

func folder(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}
	return dir
}

func TestBoundForm(t *testing.T) {
	program, diagnostics := loader.Load("a.hako", `
		global G = 1
		static box Main {
			f(x) { return x || G || -1 }
			main() { nowait a = f(env.get("A"))  new Gone(Main.f(a)) }
		}`, loader.Options{})
	require.Empty(t, diagnostics, "warnings come only on request")
	assert.Equal(t, strings.Fields(`
		(global G 1)
		(box Main :static
			(method f (params x) (block (return (|| x (global-ref G) -1))))
			(method main :entry (params) (seq
				(nowait-local a (apply (method-ref f) (apply (builtin-ref env.get) "A")))
				(apply (unbound "Unknown Box type: Gone") (apply (static-ref f (box-ref Main)) a)))))`),
		strings.Fields(irdefs.Text(program.Module)))
}

func nest(open, middle, end string, depth int) string {
	return strings.Repeat(open, depth) + middle + strings.Repeat(end, depth)
}

func TestNestingLimit(t *testing.T) {
	for name, shape := range map[string]func(int) string{
		"parentheses": func(n int) string { return nest("(", "1", ")", n) },
		"arrays":      func(n int) string { return nest("[", "1", "]", n) },
		"maps":        func(n int) string { return nest(`%{"k" => `, "1", "}", n) },
		"calls":       func(n int) string { return nest("str(", "1", ")", n) },
		"blocks":      func(n int) string { return nest("if 1 {", "", "}", n) },
		"lambdas":     func(n int) string { return nest("fn {", "", "}", n) },
		"functions":   func(n int) string { return numbered(n, "function f%d() {") + strings.Repeat("}", n) },
		"prefixes":    func(n int) string { return nest("!", "1", "", n) },
		"ternaries":   func(n int) string { return nest("1 ? ", "1", " : 1", n) },
		"subjects":    func(n int) string { return nest("match ", "1", " { _ => 1 }", n) },
		"arms":        func(n int) string { return nest("match 1 { _ => ", "1", " }", n) },
		"types":       func(n int) string { return "box A { x: " + nest("T<", "T", ">", n) + " }" },
	} {
		_, diagnostics := loader.Load("a.hako", shape(syntax.MaxNesting/2-1), loader.Options{})
		assert.Empty(t, diagnostics, name)

		_, diagnostics = loader.Load("a.hako", shape(100*syntax.MaxNesting), loader.Options{})
		require.Len(t, diagnostics, 1, name)
		assert.Contains(t, diagnostics[0].Message, "nested more than 2000 levels", name)
	}
}

func TestChainLimit(t *testing.T) {
	for _, link := range [][2]string{
		{"1", " + 1"}, {"1", " || 1"}, {"1", " ? 1 : 1"}, {"1", ".abs()"}, {"1", "?.x"}, {"1", " |> str"}, {"if 1 {}", " else if 1 {}"},
	} {
		_, diagnostics := loader.Load("a.hako", link[0]+strings.Repeat(link[1], 10_000), loader.Options{})
		assert.Empty(t, diagnostics, link)

		diagnostics = loader.CheckSyntax("a.hako", link[0]+strings.Repeat(link[1], syntax.MaxChain+1))
		require.Len(t, diagnostics, 1, link)
		assert.Contains(t, diagnostics[0].Message, "more than 100000 links", link)
	}
}

func TestChainsWithinChainsCountTogether(t *testing.T) {
	links := strings.Repeat("+1", syntax.MaxChain/2+1)
	assert.Empty(t, loader.CheckSyntax("a.hako", "(1"+links+") + (1"+links+")"))
	assert.ErrorContains(t, loader.CheckSyntax("a.hako", "(1"+links+")"+links), "more than 100000 links")
}

func TestDelegationLimit(t *testing.T) {
	text := "box B0 {}\n"
	for i := range 1000 {
		text += fmt.Sprintf("box B%d from B%d {}\n", i+1, i)
	}
	_, diagnostics := loader.Load("a.hako", text, loader.Options{})
	assert.Empty(t, diagnostics)

	_, diagnostics = loader.Load("a.hako", text+"box Last from B1000 {}", loader.Options{})
	assert.EqualError(t, diagnostics, "a.hako:1002:15: error: delegation is more than 1000 levels deep")
}

func TestErrorsAreBounded(t *testing.T) {
	diagnostics := loader.CheckSyntax("a.hako", strings.Repeat("local 1\n", 1000))
	require.Len(t, diagnostics, 51)
	assert.Contains(t, diagnostics[50].Message, "too many errors")

	_, diagnostics = loader.Load("a.hako", strings.Repeat("x = 1\n", 1000), loader.Options{})
	require.Len(t, diagnostics, 201)
	assert.Equal(t, "800 more errors are not shown", diagnostics[200].Message)
}

func TestImportInAnotherEncoding(t *testing.T) {
	dir := folder(t, map[string]string{"wide.hako": "\xff\xfe/\x00", "sjis.hako": "// \x94\xa0"})
	_, diagnostics := loader.Load("a.hako", "using wide\nusing sjis", loader.Options{Dir: dir})
	assert.ErrorContains(t, diagnostics, "a.hako:1:7: error: cannot read wide.hako: it is UTF-16")
	assert.ErrorContains(t, diagnostics, "a.hako:2:7: error: cannot read sjis.hako: line 1 is not valid UTF-8")
}

func TestManifestValueOfAnotherType(t *testing.T) {
	dir := folder(t, map[string]string{"hako.toml": `using.paths = "src"`, "x.hako": ""})
	_, diagnostics := loader.Load("a.hako", "using x", loader.Options{Dir: dir})
	assert.EqualError(t, diagnostics, "error: 'paths' in the manifest must be a list of strings")
}

func TestWhereTheManifestIsLookedFor(t *testing.T) {
	project := func(box string) string {
		return folder(t, map[string]string{"hako.toml": `modules.m = "x.hako"`, "x.hako": "box " + box + " {}"})
	}
	working, root, entry, bare := project("Working"), project("Root"), project("Entry"), t.TempDir()
	below := filepath.Join(working, "app")
	require.NoError(t, os.Rename(project("Below"), below))
	type place struct{ dir, root, entry, want string }
	places := []place{
		{working, root, filepath.Join(below, "a.hako"), "Working"},
		{working, root, filepath.Join(entry, "a.hako"), "Entry"},
		{working, root, filepath.Join(bare, "a.hako"), "Working"},
		{bare, root, "a.hako", "Root"},
		{filepath.Dir(entry), "", filepath.Join(entry, "a.hako"), "Entry"},
	}
	if err := os.Symlink(filepath.Join(entry, "x.hako"), filepath.Join(working, "link.hako")); err == nil {
		require.NoError(t, os.WriteFile(filepath.Join(entry, "hako.toml"), []byte(`modules.m = "y.hako"`), 0o600))
		require.NoError(t, os.WriteFile(filepath.Join(entry, "y.hako"), []byte("box Entry {}"), 0o600))
		places = append(places, place{working, "", "link.hako", "Entry"})
	}
	for _, p := range places {
		program, diagnostics := loader.Load(p.entry, "using m", loader.Options{Dir: p.dir, Root: p.root})
		require.Empty(t, diagnostics)
		assert.NotNil(t, program.Module.Lookup(p.want), p)
	}
}

func TestFileIsLoadedOncePerRealPath(t *testing.T) {
	dir := folder(t, map[string]string{"real.hako": "box A {}"})
	if err := os.Symlink("real.hako", filepath.Join(dir, "link.hako")); err != nil {
		t.Skip(err)
	}
	program, diagnostics := loader.Load("a.hako", "using real\nusing link", loader.Options{Dir: dir})
	require.Empty(t, diagnostics)
	assert.Len(t, program.Module.Files.Files(), 2)
}

// BenchmarkLoad parses and links 100,000 lines.
func BenchmarkLoad(b *testing.B) {
	var text strings.Builder
	text.WriteString("static box Big {\n")
	for i := range 10_000 {
		fmt.Fprintf(&text, `f%d(n) {
			local sum = 0
			local i = 0
			loop(i < n) {
				if i %% 3 == 1 || i == 7 { sum = sum + i } else { sum = sum - 1 }
				if sum > 1000000 { break }
				i = i + 1
			}
			return sum + me.f%d(n - 1)
		}
		`, i, i/2)
	}
	text.WriteString("}\n")
	for b.Loop() {
		_, diagnostics := loader.Load("big.hako", text.String(), loader.Options{})
		require.Empty(b, diagnostics)
	}
}
