package library_test

import (
	"cmp"
	"encoding/json"
	"math"
	"math/big"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hkc/hkc/internal/runtime/host"
	"github.com/hkc/hkc/internal/runtime/library"
	"github.com/hkc/hkc/internal/runtime/rt"
)

func (w *world) try(name string, args ...any) string {
	return w.outcome(func() rt.Value { return w.call(name, args...) })
}

func TestLayingTextOut(t *testing.T) {
	newWorld(t, "").expect(
		on("日本語 cafe\u0301", "width", "11"), on("👍🏽ｱ\x1b\xff", "width", "4"), on("🇯🇵\u1112\u1161\u11ab", "width", "4"),
		on("7", "padStart", 3, 0, `"007"`), on("東", "padEnd", 4, `"東  "`), on("abc", "padEnd", 2, `"abc"`),
		on("a", "padStart", 6, "xy", `"xyxyxa"`), on("a", "padEnd", 4, "・", `"a・ "`), on("a", "padEnd", math.MinInt64, `"a"`),
		on("a", "padEnd", 4, "", `!String.padEnd: the fill "" takes no columns`),
		on("a", "padEnd", math.MaxInt64, "!"+rt.StringTooLong().Message),
		on("ab", "repeat", 2, `"abab"`), on("", "repeat", math.MaxInt64, `""`), on("ab", "repeat", 1<<62, "!"+rt.StringTooLong().Message),
		on("a", "repeat", -1, "!String.repeat: the count is -1, and cannot be negative"),
		on("\u3000a ", "trimStart", `"a "`), on(" a\u3000\n", "trimEnd", `" a"`),
		on("", "lines", "[]"), on("a\r\n\nb\n", "lines", "[a, , b]"), on("a\rb\r", "lines", "[a\rb\r]"),
		on("é\xff", "codePointAt", 1, "!String.codePointAt: the text is not UTF-8 at character 1"),
	)
}

func TestCharactersAgreeWithRunes(t *testing.T) {
	w, random, alphabet := newWorld(t, ""), rand.New(rand.NewPCG(1, 0)), []rune("ab é漢😀\uFFFD")
	texts := make([]string, 12) // more than are remembered
	for i := range texts {
		for range []int{0, 5, 32, 64, 65, 300}[i%6] {
			texts[i] += string(alphabet[random.IntN(len(alphabet))])
		}
	}
	for range 5000 {
		s := texts[random.IntN(len(texts))]
		runes := []rune(s)
		from, to := random.IntN(len(runes)+80)-10, random.IntN(len(runes)+80)-10
		point := rune(-1)
		if 0 <= from && from < len(runes) {
			point = runes[from]
			require.Equal(t, string(point), w.call("fromCodePoint", int(point)).Str())
		}
		require.EqualValues(t, point, w.send(s, "codePointAt", from).Int())
		end := min(max(to, 0), len(runes))
		require.Equal(t, string(runes[min(max(from, 0), end):end]), w.send(s, "sliceChars", from, to).Str())
		if random.IntN(4) == 0 {
			require.EqualValues(t, len(runes), w.send(s, "charCount").Int())
		}
	}
	for _, n := range []int64{-1, 0xD800, 0x110000, 1<<32 + 'a'} {
		assert.Contains(t, w.try("fromCodePoint", n), "is not the code point of a character")
	}
}

func TestToFixedAgreesWithExactArithmetic(t *testing.T) {
	w, random := newWorld(t, ""), rand.New(rand.NewPCG(2, 0))
	for range 20000 {
		x, digits := math.Ldexp(float64(random.Int64N(1<<random.IntN(54))+1), -random.IntN(12)), random.IntN(12)
		if random.IntN(2) == 0 {
			x = -x / 10
		}
		require.Equal(t, new(big.Rat).SetFloat64(x).FloatString(digits), w.send(x, "toFixed", digits).Str(), "%v to %d", x, digits)
	}
	w.expect(
		on(math.MaxInt64, "toFixed", 1, `"9223372036854775807.0"`), on(-3, "toFixed", 0, `"-3"`), on(math.Copysign(0, -1), "toFixed", 1, `"0.0"`),
		on(math.Inf(-1), "round", 2, "-inff"), on(math.NaN(), "toFixed", 2, `"NaN"`), on(0.125, "round", 2, "0.13f"), on(5, "round", 2, "5f"),
		on(1.5, "round", -1, "!Float.round: digits must be from 0 to 100, got -1"),
	)
}

func TestSortingByAFunctionIsStable(t *testing.T) {
	w, random := newWorld(t, ""), rand.New(rand.NewPCG(3, 0))
	w.Engine = func(_ int, args []rt.Value) rt.Value {
		if len(args) == 2 {
			return rt.Int(args[1].Int() / 100)
		}
		return rt.Int(args[1].Int()/100 - args[2].Int()/100)
	}
	for range 500 {
		var items []any
		for i := range random.IntN(40) {
			items = append(items, 100*random.IntN(8)+i)
		}
		want := slices.Clone(items)
		slices.SortStableFunc(want, func(a, b any) int { return cmp.Compare(a.(int)/100, b.(int)/100) })
		for method, arity := range map[string]int{"sort": 2, "sortBy": 1} {
			array := value(items)
			w.send(array, method, rt.NewClosure(0, arity))
			require.Equal(t, w.Text(value(want)), w.Text(array), "%s of %v", method, items)
		}
	}
}

func TestJSONAgreesWithGo(t *testing.T) {
	w, random, valid := newWorld(t, ""), rand.New(rand.NewPCG(4, 0)), 0
	pieces := []string{
		"[", "]", "{", "}", ",", ":", " ", "\n", `"a":`, `"b"`, `"é\n\u00e9\ud83d\ude00\/"`, `"`, `\`, "\t", "true", "null", "fals",
		"0", "-", "12", ".5", ".", "e3", "E-2", "0.1", "123456789.1234567", `{"k":[1,{"2":3}]}`, "[]",
	}
	for range 60000 {
		text := ""
		for range 1 + random.IntN(6) {
			text += pieces[random.IntN(len(pieces))]
		}
		var want, got any
		wantErr := json.Unmarshal([]byte(text), &want)
		v, err := rt.Try(func() rt.Value { return w.call("Json.parse", text) })
		if require.Equal(t, wantErr == nil, err == nil, "%q: %v, %v", text, wantErr, err); err == nil {
			require.NoError(t, json.Unmarshal([]byte(w.call("Json.stringify", v, random.IntN(3)).Str()), &got))
			require.Equal(t, want, got, text)
			valid++
		}
	}
	assert.Greater(t, valid, 3000)
}

func TestJSONEdges(t *testing.T) {
	w := newWorld(t, "")
	for text, want := range map[string]string{
		"\ufeff-9223372036854775808": "-9223372036854775808", "9223372036854775808": "9223372036854776000f", "1.0": "1f",
		"{\n \"é\": tru}":        `!Json.parse: expected a value, found "t" at line 2, column 7`,
		"[1,]":                   `!Json.parse: expected a value, found "]" at line 1, column 4`,
		"":                       "!Json.parse: expected a value, found the end of the text at line 1, column 1",
		"1e999":                  "!Json.parse: a number is beyond the Floats at line 1, column 1",
		`"\ud800x"`:              "!Json.parse: an escape is half of a surrogate pair at line 1, column 2",
		"\"a\xff\"":              "!Json.parse: the text is not UTF-8 at line 1, column 3",
		strings.Repeat("[", 1e6): "!Json.parse: the text is nested more than 10000 deep at line 1, column 10001",
	} {
		assert.Equal(t, want, w.try("Json.parse", text))
	}
	assert.Equal(t, "{\n  \"a\": [\n    1,\n    []\n  ],\n  \"b\": {}\n}", w.call("Json.stringify", w.call("Json.parse", `{"b":{},"a":[1,[]]}`), 2).Str())
	assert.Equal(t, "!cannot convert to JSON: a String is not UTF-8", w.try("Json.stringify", []any{"\xff"}))
	assert.Equal(t, "!Json.stringify: indent must be from 0 to 16, got -1", w.try("Json.stringify", 1, -1))

	inner := rt.NewArray()
	outer := inner.Value()
	for depth := range 20 {
		if outer = value([]any{outer}); depth == 3 {
			inner.Push(outer)
		}
	}
	assert.Equal(t, "!cannot convert to JSON: the ArrayBox contains itself", w.try("Json.stringify", outer))
}

func TestRegexPieces(t *testing.T) {
	w := newWorld(t, "")
	re := w.call("new RegexBox", `(\d)(x)?`)
	w.expect(
		on(re, "captures", "a1b2x", "[1, 1, null]"), on(re, "captures", "a", "null"),
		on(re, "findAll", "a1b2x", "[1, 2x]"), on(re, "findAll", "a", "[]"), on(re, "split", "1a23b", "[, a, , b]"),
	)
}

type zonedHost struct{ library.Host }

func (zonedHost) ZoneOffset(int64) int64 { return 9 * 3600 }

func TestTimeIsFormattedInTheZoneOfTheHost(t *testing.T) {
	w := &world{t: t, Runtime: library.New(library.Config{Host: zonedHost{host.New(nil, nil, nil)}})}
	assert.Equal(t, `"2024-03-01 08:59:07 100% Jan"`, w.try("TimeBox.format", 1709251147, "%Y-%m-%d %H:%M:%S 100%% Jan"))
	assert.Contains(t, w.try("TimeBox.format", 0, "%y"), "has a % that is none of")
	assert.Contains(t, w.try("TimeBox.format", 0, "%"), "has a % that is none of")
	assert.Contains(t, w.try("TimeBox.format", 1709251147000, "%Y"), "not milliseconds")
}

func TestFs(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("it needs links, and the reasons that Unix gives")
	}
	t.Chdir(t.TempDir())
	script := func(w *world) (outcomes []string) {
		for _, call := range [][]any{
			{"mkdir", "d/a/deep"}, {"write", "d/a/x", "\ufeffé"}, {"append", "d/a/x", 1}, {"append", "d/a.txt", ""}, {"read", "d/a/x"},
			{"size", "d/a/x"}, {"list", "d"}, {"walk", "d/"}, {"exists", "d/a/x/y"}, {"isDir", "d/a"}, {"isDir", "none"},
			{"rename", "d/a/x", "d/y"}, {"remove", "d/a/deep"}, {"walk", "d"},
			{"remove", "d"}, {"read", "d"}, {"size", "d"}, {"write", "none/x", ""}, {"rename", "none", "d/z"}, {"write", nil, ""}, {"write", "x", nil},
		} {
			outcomes = append(outcomes, w.try("Fs."+call[0].(string), call[1:]...))
		}
		return outcomes
	}
	require.NoError(t, os.Mkdir("d", 0o777))
	for link, target := range map[string]string{"d/file": "a.txt", "d/loop": ".", "d/nowhere": "none"} {
		require.NoError(t, os.Symlink(target, link))
	}
	want := []string{
		"null", "null", "null", "null", `"é1"`,
		"6", "[a, a.txt, file, loop, nowhere]", "[d/a.txt, d/a/x, d/file]", "false", "true", "false",
		"null", "null", "[d/a.txt, d/file, d/y]",
		"!Fs.remove: cannot remove 'd': directory not empty", "!Fs.read: cannot read 'd': is a directory",
		"!Fs.size: cannot get the size of 'd': is a directory", "!Fs.write: cannot write 'none/x': no such file or directory",
		"!Fs.rename: cannot rename 'none' to 'd/z': no such file or directory", "!Type error: Fs.write needs String for 'path', got Void",
		"!Type error: Fs.write needs Integer or Float or Bool or String for 'text', got Void",
	}
	var tape []host.Answer
	run := func(exchange host.Exchange) []string {
		return script(&world{t: t, Runtime: library.New(library.Config{Host: host.Taped(host.New(nil, nil, nil), exchange)})})
	}
	assert.Equal(t, want, run(func(_ string, ask func() host.Answer) host.Answer {
		tape = append(tape, ask())
		return tape[len(tape)-1]
	}))

	// A replay touches nothing.
	require.NoError(t, os.RemoveAll("d"))
	assert.Equal(t, want, run(func(string, func() host.Answer) (next host.Answer) {
		next, tape = tape[0], tape[1:]
		return next
	}))
	assert.NoDirExists(t, "d")
}

func TestFsWriteNeverOverwritesInPlace(t *testing.T) {
	w, path := newWorld(t, ""), filepath.Join(t.TempDir(), "file")
	require.NoError(t, os.WriteFile(path, []byte("old"), 0o600))
	require.NoError(t, os.Link(path, path+".link"))
	w.call("Fs.write", path, "new")
	assert.Equal(t, []string{`"new"`, `"old"`}, []string{w.try("Fs.read", path), w.try("Fs.read", path+".link")})
	assert.Equal(t, "[file, file.link]", w.try("Fs.list", filepath.Dir(path)))
	require.NoError(t, os.Chtimes(path, time.Time{}, time.Unix(1234567890, 0)))
	assert.Equal(t, "1234567890", w.try("Fs.modified", path))
}
