package format

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hkc/hkc/internal/testkit/gen"
	"github.com/hkc/hkc/irdefs/source"
)

var (
	update = flag.Bool("update", false, "rewrite the .golden files")
	rounds = flag.Int("rounds", 30, "the number of seeds in each property test")
)

// stable formats a text, and checks that formatting the result changes nothing.
// [Source] itself checks that the tree and the comments are kept.
func stable(t *testing.T, text string) string {
	t.Helper()
	once, err := Source("a.hako", text)
	require.NoError(t, err, text)
	twice, err := Source("a.hako", once)
	require.NoError(t, err, once)
	require.Equal(t, once, twice, text)
	return once
}

func read(t testing.TB, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(text)
}

func inputs(t testing.TB) []string {
	t.Helper()
	paths, err := filepath.Glob("testdata/*.input")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	return paths
}

func TestGolden(t *testing.T) {
	for _, input := range inputs(t) {
		got, golden := stable(t, read(t, input)), strings.TrimSuffix(input, ".input")+".golden"
		if *update {
			require.NoError(t, os.WriteFile(golden, []byte(got), 0o666))
		}
		assert.Equal(t, read(t, golden), got, input)
	}
}

func TestSmallCases(t *testing.T) {
	for input, want := range map[string]string{
		"":                              "",
		"\n\n;\n":                       "",
		"// only":                       "// only\n",
		"\n\na\n\n\n\nb\n\n":            "a\n\nb\n",
		"f(a b,)":                       "f(a, b)\n",
		"a = 5; -1":                     "a = 5;\n-1\n",
		"a = 5\n-1":                     "a = 5 - 1\n",
		"a; (b)":                        "a\n(b)\n",
		"for x in[0xFF,1e-9]{}":         "for x in [0xFF, 1e-9] {}\n",
		"f()catch(A.B e){1}":            "f() catch (A.B e) { 1 }\n",
		"using  ( ;using ,":             "using (\nusing ,\n",
		"x = - - y":                     "x = - -y\n",
		"x.if (1).match [2]":            "x.if(1).match[2]\n",
		"while (a) { return (b) }":      "while (a) { return (b) }\n",
		"box B { method; f() {} }":      "box B {\n  method;\n  f() {}\n}\n",
		"if a {\nb }":                   "if a {\n  b\n}\n",
		"if a { b } else { c; d }":      "if a {\n  b\n} else {\n  c\n  d\n}\n",
		"if a {\nb\n}\nelse { c }":      "if a {\n  b\n} else {\n  c\n}\n",
		"{ using a; }":                  "{\n  using a\n}\n",
		"print( 'a  \n\t b' )":          "print('a  \n\t b')\n",
		"\ufeffif a {\r\n\tb // c\r\n}": "if a {\n  b // c\n}\n",
		"a // b\rc":                     "a // b\nc\n",
	} {
		assert.Equal(t, want, stable(t, input), "%q", input)
	}
}

func TestWidthCountsColumns(t *testing.T) {
	call := func(text string) string { return `f("` + text + `", 1)` + "\n" }
	for _, fits := range []string{strings.Repeat("a", 92), strings.Repeat("é", 92), strings.Repeat("箱", 46)} {
		assert.Equal(t, call(fits), stable(t, call(fits)))
		assert.Equal(t, "f(\n  \""+fits+"a\", 1\n)\n", stable(t, call(fits+"a")))
	}
}

func TestASyntaxErrorIsReported(t *testing.T) {
	_, err := Source("a.hako", "local x = \n")
	assert.ErrorAs(t, err, new(source.Diagnostics))
	assert.ErrorContains(t, err, "a.hako:1:10: error: expected an expression")
}

func TestAChangeOfMeaningIsNoticed(t *testing.T) {
	for _, pair := range [][2]string{
		{"a; -1", "a\n-1"}, {"return\nx", "return x"}, {"a // one", "a // two"}, {"a /* b */ c", "a c /* b */"},
		{"a // b", "a"}, {"a", "a // b"}, {"using a", "using b"}, {"fn f(a: A) {}", "fn f(a: B) {}"},
	} {
		before, err := parse("a.hako", pair[0])
		require.NoError(t, err)
		after, err := parse("a.hako", pair[1])
		require.NoError(t, err)
		assert.NotEmpty(t, difference(before, after), "%q", pair)
	}
	_, err := Source("a.hako", "x  = 'a\r\r\nb'") // reading the result would drop another \r
	assert.ErrorAs(t, err, new(*Fault))
}

// scramble changes the white space between some tokens, and puts comments there.
func scramble(t *testing.T, text string, r *rand.Rand, changes int) string {
	t.Helper()
	f, err := parse("a.hako", text)
	require.NoError(t, err)
	fillers := []string{
		"\n", "\n\n", " /* b */ ", " /* b */\n", "\n/* b */ ", " // line\n", "\n// own\n", "\n\n# own\n\n", " /* a\n * b */ ", "\n/*\n*/\n",
	}
	var b strings.Builder
	end := f.source.Pos(0)
	for _, token := range f.Layout.Tokens {
		if r.IntN(len(f.Layout.Tokens)) < changes {
			b.WriteString(fillers[r.IntN(len(fillers))])
		}
		b.WriteString(f.between(end, token.End))
		end = token.End
	}
	return b.String()
}

func TestGeneratedProgramsWithCommentsAnywhere(t *testing.T) {
	parsed := 0
	for seed := range uint64(*rounds) {
		r := rand.New(rand.NewPCG(seed, 0))
		texts := []string{gen.Program(seed)}
		for _, input := range inputs(t) {
			texts = append(texts, read(t, input), read(t, input))
		}
		stable(t, texts[0])
		for _, text := range texts {
			text = scramble(t, text, r, 12)
			if _, err := parse("a.hako", text); err == nil { // a line break may end a statement
				stable(t, text)
				parsed++
			}
		}
	}
	assert.Greater(t, parsed, *rounds)
}

func FuzzSource(f *testing.F) {
	for _, input := range inputs(f) {
		for part := range strings.SplitSeq(read(f, input), "\n\n") {
			f.Add(part)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		_, err := Source("a.hako", text)
		if _, isFault := errors.AsType[*Fault](err); (err == nil || isFault) && !strings.Contains(text, "\r\r\n") {
			stable(t, text)
		}
	})
}

func BenchmarkSource(b *testing.B) {
	for _, shape := range []struct {
		name string
		text func(n int) string
	}{
		{"program", func(n int) string { return strings.Repeat(gen.Program(1), n/100) }},
		{"operators", func(n int) string { return "x = a" + strings.Repeat("+b*c", 20*n) }},
		{"calls", func(n int) string { return "x = a" + strings.Repeat(".f(b)?.c", 20*n) }},
		{"else-if", func(n int) string { return "if a {}" + strings.Repeat("else if b{c}", 20*n) }},
		{"parentheses", func(n int) string { return strings.Repeat("(a+", n) + "a" + strings.Repeat(")", n) }},
		{"blocks", func(n int) string { return strings.Repeat("if a{", n) + strings.Repeat("}", n) }},
	} {
		for _, n := range []int{100, 1000} {
			b.Run(fmt.Sprintf("%s/%d", shape.name, n), func(b *testing.B) {
				text := shape.text(n)
				for b.Loop() {
					formatted, err := Source("a.hako", text)
					require.NoError(b, err)
					b.SetBytes(int64(len(formatted)))
				}
			})
		}
	}
}
