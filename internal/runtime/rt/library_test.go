package rt

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestStrings(t *testing.T) {
	newWorld(t, "").expect(
		on("aé漢😀z", "length", "11"),
		on("hello", "substring", -1, 99, `"hello"`),
		on("hello", "substring", 3, 1, `""`),
		on("hello", "substring", "1", 2, `"he"`),
		on("hello", "substring", 2, `"llo"`),
		on("hello", "substring", "!Wrong argument count: String.substring takes 1 to 2 arguments, got 0"),
		on("a1", "find", 1, "1"),
		on("aéz", "indexOf", "z", 2, "3"),
		on("ab", "indexOf", "", 2, "2"),
		on("ab", "indexOf", "", 3, "-1"),
		on("hello", "lastIndexOf", "l", 2, "2"),
		on("hello", "lastIndexOf", "", "5"),
		on("ab", "replace", "", "+", `"+a+b+"`),
		on("\u3000 a\n", "trim", `"a"`),
		on("a", "charAt", -1, `""`),
		on("é", "charCodeAt", 1, "169"),
		on("a", "charCodeAt", 1, "-1"),
		on("é\xc3", "toUpper", "\"É\xc3\""),
		on("a,,b", "split", ",", "[a, , b]"),
		on("aé", "split", "", "[a, é]"),
		on(" -12 ", "toInteger", "-12"),
		on("99999999999999999999", "toInteger", "0"),
		on("1.5", "toFloat", "1.5f"),
		on("inf", "toFloat", "0f"),
		on("a\"\x01", "stringify", `""a\"\u0001""`),
		on("a", "push", 1, "!Unknown method 'push' on String"),
	)
}

func TestNumbers(t *testing.T) {
	w := newWorld(t, "")
	m := w.call("new MathBox")
	w.expect(
		on(-2.5, "round", "-3"), on(-2.5, "toInteger", "-2"), on(-2.5, "floor", "-3"), on(-3, "abs", "3"),
		on(math.NaN(), "ceil", "0"), on(1e300, "toInteger", "9223372036854775807"), on(nil, "toString", `"null"`),
		on(m, "sqrt", 16, "4f"), on(m, "log10", 1000, "3f"), on(m, "min", 1, 2, "1"), on(m, "max", 1, 0.5, "1f"),
		on(m, "pow", "2", 1, "!Type error: MathBox.pow needs Integer or Float for 'x', got String"),
	)
	assert.Equal(t, Int(3), w.call("Math.ceil", 2.1))
	assert.Equal(t, Int(0), w.call("new IntegerBox", "5"))
}

func TestArrays(t *testing.T) {
	a := value([]any{3, 1})
	newWorld(t, "").expect(
		on(a, "get", 2, "null"),
		on(a, "get", "0", "!Type error: ArrayBox.get needs Integer for 'i', got String"),
		on(a, "set", 3, 0, "![oob/array/set] index 3 is out of range for an array of length 2"),
		on(a, "push", 3, 4, "!Wrong argument count: ArrayBox.push takes 1 argument, got 2"),
		on(a, "set", 2, "b", "null"), on(a, "insert", 0, nil, "null"), on(a, "push", 2.5, "null"), on(a, "push", "a", "null"),
		on(a, "indexOf", 1.0, "2"),
		on(a, "sort", "null"), on(a, "join", "|", `"1|2.5|3|a|b|null"`),
		on(a, "slice", 4, -1, "[b, null]"), on(a, "slice", 9, 2, "[]"),
		on(a, "reverse", "null"), on(a, "remove", 1, `"b"`), on(a, "pop", "1"), on(a, "size", "4"),
		on(a, "clear", "null"), on(a, "pop", "null"),
	)
}

func TestMaps(t *testing.T) {
	w := newWorld(t, "")
	m := w.call("map", "b", 0, "10", []any{1, nil}, "b", "x")
	w.expect(
		on(m, "set", 9.0, nil, `"Set key: 9"`), on(m, "has", "9", "true"), on(m, "get", "absent", "null"),
		on(m, "keys", "[10, 9, b]"), on(m, "values", "[[1, null], null, x]"),
		on(m, "toJSON", `"{"10":[1,null],"9":null,"b":"x"}"`),
		on(m, "getField", 10, `"`+badFieldName+`"`),
		on(m, "delete", 9, `"Deleted key: 9"`), on(m, "remove", 9, `"Key not found: 9"`),
		on(m, "set", "me", m, `"Set key: me"`), on(m, "toJSON", "!cannot convert to JSON: the MapBox contains itself"),
		on(m, "clear", `"Map cleared"`), on(m, "has", "me", "false"),
	)
}

func TestFiles(t *testing.T) {
	w, path := newWorld(t, ""), filepath.Join(t.TempDir(), "f.txt")
	f := w.call("new FileBox")
	w.expect(
		on(f, "open", path, "0"), on(f, "exists", "false"), on(f, "read", "null"),
		on(f, "write", "x", "!FileBox: cannot write: no file is open"),
		on(f, "open", path, "w", "1"), on(f, "write", 12, `"OK"`),
		on(f, "open", path, "a", "1"), on(f, "writeBytes", []any{65}, `"OK"`),
		on(f, "writeBytes", []any{256}, "!FileBox.writeBytes: item 0 is not an Integer from 0 to 255"),
		on(w.call("new FileBox", path), "readBytes", "[49, 50, 65]"),
		on(f, "open", path, "1"), on(f, "read", `"12A"`), on(f, "read", `""`), on(f, "close", "null"), on(f, "read", "null"),
	)
	assert.Equal(t, "12A", w.call("hostbridge.extern_invoke", "env.file", "read", []any{path}).Str())
	w.host.CloseAll()
}

func TestPaths(t *testing.T) {
	w := newWorld(t, "")
	p := w.call("new PathBox")
	w.expect(
		on(p, "join", "a/", "/b", `"a//b"`), on(p, "join", "", "b", `"/b"`),
		on(p, "dirname", "/a/b.c", `"/a"`), on(p, "dirname", "/a", `"/"`), on(p, "dirname", "b", `""`), on(p, "dirname", "/", `""`),
		on(p, "basename", "/a/b/", `"b"`), on(p, "extname", "a.tar.gz", `".gz"`), on(p, "extname", ".rc", `""`),
		on(p, "normalize", "../a//./b", `"a/b"`), on(p, "normalize", ".", `""`), on(p, "isAbs", "/a", "true"),
	)
}

func TestRegexJSONAndBuffers(t *testing.T) {
	w := newWorld(t, "")
	re, doc, buffer := w.call("new RegexBox"), w.call("new JsonDocBox"), w.call("new BufferBox")
	w.expect(
		on(re, "find", "a", "!RegexBox: no pattern; call compile first"),
		on(re, "compile", `(\d)+`, "null"), on(re, "find", "a12b", `"12"`), on(re, "replaceAll", "a12b3", "<$1>", `"a<2>b<3>"`),
		on(buffer, "writeU16", 258, "2"), on(buffer, "writeF32", 1.5, "6"), on(buffer, "readU8", 1, "1"), on(buffer, "readF32", 2, "1.5f"),
		on(buffer, "writeU8", 256, "!BufferBox.writeU8: 256 is out of range"),
		on(buffer, "readU32", 3, "!BufferBox.readU32: offset 3 is out of range for 6 bytes"),
		on(doc, "parse", "1 2", "null"), on(doc, "root", "null"),
		on(doc, "parse", `{"a": [9007199254740993, 1.5, null]}`, "null"), on(doc, "error", `""`),
	)
	items := w.send(w.send(doc, "root"), "get", "a")
	w.expect(
		on(items, "size", "3"), on(items, "at", 3, "null"), on(w.send(items, "at", 0), "int", "9007199254740993"),
		on(w.send(items, "at", 1), "kind", `"real"`), on(w.send(items, "at", 2), "kind", `"null"`),
	)
}

func TestRandomFollowsItsSeed(t *testing.T) {
	w := newWorld(t, "")
	draw := func() (digits string) {
		box := w.call("new RandomBox")
		w.send(box, "seed", 5)
		for range 50 {
			digits += w.Text(w.send(box, "randInt", 1, 3))
		}
		return digits
	}
	digits := draw()
	assert.Equal(t, digits, draw())
	assert.Empty(t, strings.Trim(digits, "123"))
	assert.True(t, strings.Contains(digits, "1") && strings.Contains(digits, "3"))
}

func TestEnvironmentIsPrivateToTheRun(t *testing.T) {
	t.Setenv("HKC_TEST", "outer")
	t.Setenv(argsVariable, `["x"]`)
	w := newWorld(t, "")
	assert.Equal(t, "outer", w.call("env.get", "HKC_TEST").Str())
	w.call("env.set", "HKC_TEST", nil)
	assert.Equal(t, `""`, w.outcome(func() Value { return w.call("env.get", "HKC_TEST") }))
	assert.Equal(t, "outer", os.Getenv("HKC_TEST"))
	assert.Equal(t, "[x]", w.Text(w.Args()))
	assert.Equal(t, `["a","b"]`, New(Config{Args: []string{"a", "b"}}).getenv(argsVariable).Str())
}

// The optimiser trusts the declarations, so call everything on every mix of samples.
func TestDeclarationsAreTruthful(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, b := range Builtins() {
		w := newWorld(t, "")
		samples := values([]any{nil, 0, -1, 2, 1.5, true, "", "ab", []any{1, "x"}, NewMap().Value(), w.New(pointClass)})
		calls, engine := 0, w.Engine
		w.Engine = func(fn int, args []Value) Value { calls++; return engine(fn, args) }
		var try func(args []Value, kinds []KindSet)
		try = func(args []Value, kinds []KindSet) {
			if b.Takes(len(args)) {
				calls = 0
				result, err := Try(func() Value { return w.Call(b, args...) })
				effects := b.EffectsOn(kinds...)
				require.True(t, err == nil || effects&Fails != 0, "%s%v failed: %v", b.FullName(), kinds, err)
				require.True(t, err != nil || b.Result.Has(result.Kind()), "%s%v gave %s", b.FullName(), kinds, result.Kind())
				require.True(t, calls == 0 || effects&Calls != 0, "%s%v ran user code", b.FullName(), kinds)
			}
			if len(args) < len(b.Params) {
				for _, v := range samples {
					try(append(args, v), append(kinds, v.Kind().Set()))
				}
			}
		}
		if b.Owner != "" && b.Params[0].Accepts == Others {
			try([]Value{w.sampleBox(b.Owner)}, []KindSet{Others})
		} else {
			try(nil, nil)
		}
		w.host.CloseAll()
	}
}

func (w *world) sampleBox(name string) Value {
	switch name {
	case "WeakRef":
		return w.call("weak", []any{})
	case "JsonNodeBox":
		return parseJSON("[1]").root
	}
	return w.call("new " + name)
}
