package library_test

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hkc/hkc/internal/runtime/library"
	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/builtin"
)

func TestStrings(t *testing.T) {
	newWorld(t, "").expect(
		on("aé漢😀z", "length", "11"),
		on("hello", "substring", -1, 99, `"hello"`),
		on("hello", "substring", 3, 1, `""`),
		on("hello", "substring", "1", 2, "!Type error: String.substring needs Integer for 'from', got String"),
		on("hello", "substring", 0, 2.0, "!Type error: String.substring needs Integer or null for 'to', got Float"),
		on("hello", "substring", 2, nil, `"llo"`),
		on("hello", "charAt", nil, "!Type error: String.charAt needs Integer for 'i', got Void"),
		on("/a", "lastIndexOf", "/", -1, "-1"),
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
		on("99999999999999999999", "toInteger", `!cannot convert "99999999999999999999" to an Integer; toIntegerOrNull gives null for such text`),
		on("12x", "toIntegerOrNull", "null"), on("", "toFloatOrNull", "null"), on("1e999", "toFloatOrNull", "null"),
		on("1.5", "toFloat", "1.5f"),
		on("inf", "toFloat", `!cannot convert "inf" to a Float; toFloatOrNull gives null for such text`),
		on("a\"\x01", "stringify", `""a\"\u0001""`),
		on("a", "push", 1, "!Unknown method 'push' on String"),
	)
}

func TestNumbers(t *testing.T) {
	w := newWorld(t, "")
	m := w.call("new MathBox")
	w.expect(
		on(-2.5, "round", "-3"), on(-2.5, "toInteger", "-2"), on(-2.5, "floor", "-3"), on(-3, "abs", "3"),
		on(math.NaN(), "ceil", "!cannot convert NaN to an Integer"), on(m, "floor", 1e19, "!cannot convert 10000000000000000000 to an Integer"),
		on(-0x1p63, "toInteger", "-9223372036854775808"), on(nil, "toString", `"null"`),
		on(m, "sqrt", 16, "4f"), on(m, "log10", 1000, "3f"), on(m, "min", 1, 2, "1"), on(m, "max", 1, 0.5, "1f"),
		on(m, "pow", "2", 1, "!Type error: MathBox.pow needs Integer or Float for 'x', got String"),
	)
	assert.Equal(t, rt.Int(3), w.call("Math.ceil", 2.1))
	assert.Equal(t, rt.Float(1.3549863193146328e308), w.call("Math.exp", 709.5))
	assert.Equal(t, rt.Int(0), w.call("new IntegerBox"))
	for _, name := range []string{"new IntegerBox", "new FloatBox", "new BoolBox", "new NullBox", "exit"} {
		assert.Contains(t, w.outcome(func() rt.Value { return w.call(name, "5") }), "!Type error: "+name+" needs ")
	}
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
		on(a, "sort", "!Type error: ArrayBox.sort cannot order Void; it orders numbers, Strings and arrays. For others use sort(fn) or sortBy(fn)"),
		on(a, "set", 0, []any{}, "null"), on(a, "sort", "null"), on(a, "join", "|", `"1|2.5|3|a|b|[]"`),
		on([]any{math.NaN()}, "sort", "!ArrayBox.sort cannot order NaN"),
		on(a, "slice", 4, -1, "[b, []]"), on(a, "slice", 9, 2, "[]"),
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
		on(m, "getField", 10, `"[map/bad-key] field name must be string"`),
		on(m, "delete", 9, `"Deleted key: 9"`), on(m, "remove", 9, `"Key not found: 9"`),
		on(m, "set", "me", m, `"Set key: me"`), on(m, "toJSON", "!cannot convert to JSON: the MapBox contains itself"),
		on(m, "clear", `"Map cleared"`), on(m, "has", "me", "false"),
	)
}

func TestMapKeysTellValuesApart(t *testing.T) {
	w := newWorld(t, "")
	m := w.call("map")
	w.expect(on(m, "set", math.Copysign(0, -1), 1, `"Set key: 0"`), on(m, "get", 0, "1"), on(m, "set", []any{1, "a"}, 2, `"Set key: [1, a]"`))
	for _, key := range []any{m, rt.NewClosure(0, 0), w.call("new FileBox"), w.call("future", 1), []any{1, m}, w.NewWith(someClass, m)} {
		assert.Contains(t, w.outcome(func() rt.Value { return w.send(m, "has", key) }), "cannot be a map's key")
		assert.Contains(t, w.outcome(func() rt.Value { return w.Index(m, value(key)) }), "cannot be a map's key")
	}
}

func TestSortingArraysThatContainThemselves(t *testing.T) {
	w, a, b := newWorld(t, ""), value([]any{}), value([]any{})
	a.Array().Push(a)
	b.Array().Push(b)
	all := value([]any{[]any{2}, []any{1}, a, b})
	w.expect(on(all, "sort", "!ArrayBox.sort cannot order arrays that contain themselves, or that nest over 10000 deep"), on(all, "get", 0, "[2]"))
}

func TestEqualsComparesContents(t *testing.T) {
	w := newWorld(t, "")
	ring := func(items ...any) rt.Value {
		a := value(items)
		a.Array().Push(a)
		return a
	}
	point, loose := func(x any) rt.Value { return w.NewWith(pointClass, value(x)) }, func(fields ...any) rt.Value {
		v := w.New(looseClass)
		for pair := range slices.Chunk(fields, 2) {
			w.SetField(v, value(pair[0]).Str(), value(pair[1]))
		}
		return v
	}
	w.expect(
		on(point([]any{1}), "equals", point([]any{1.0}), "true"), on(point(1), "equals", point(2), "false"),
		on(point(1), "equals", 1, "false"), on(w.NewWith(someClass, point(1)), "equals", w.NewWith(someClass, point(1)), "true"),
		on(ring(1), "equals", ring(1), "true"), on(ring(1), "equals", []any{1, ring(1)}, "true"), on(ring(1), "equals", []any{1, ring(2)}, "false"),
		on(loose("a", 1, "b", nil, "<once>", 1), "equals", loose("a", 1), "true"),
		on(loose("a", 1), "equals", loose("a", 1, "b", 2), "false"), on(loose("a", 1), "equals", loose(), "false"),
		on([]any{w.NewWith(alikeClass, rt.Int(1))}, "equals", []any{w.NewWith(alikeClass, rt.Int(2))}, "true"),
		on([]any{loose("b", point(nil), "a", 1, "<once>", 2)}, "stringify", `"[{"a":1,"b":{"x":null}}]"`),
		on([]any{math.NaN()}, "stringify", "!cannot convert NaN to JSON"),
		on([]any{rt.NewClosure(0, 0)}, "stringify", "!cannot convert a Function to JSON"),
	)
}

func TestFailedReadsAreErrors(t *testing.T) {
	t.Chdir(t.TempDir())
	w := newWorld(t, "")
	f := w.call("new FileBox")
	require.NoError(t, os.WriteFile("file", nil, 0o666))
	w.expect(
		on(f, "read", "!FileBox: cannot read: no file is open"),
		on(f, "open", ".", "0"), on(f, "error", `"is a directory"`), on(f, "readBytes", "!FileBox: cannot read '.': is a directory"),
		on(f, "open", "file", "rw", "0"), on(f, "error", `"the mode is "rw", not "r", "w" or "a""`),
		on(f, "open", nil, "w", "0"),
		on(f, "open", "file", nil, "1"), on(f, "error", `""`), on(f, "write", 1, `!FileBox: cannot write 'file': it is open in mode "r"`),
		on(f, "open", "file", "a", "1"), on(f, "write", nil, "!Type error: FileBox.write cannot write null"), on(f, "close", "null"),
	)
	assert.Contains(t, w.outcome(func() rt.Value { return w.send(w.call("new FileBox", "absent"), "read") }), "!FileBox: cannot read 'absent': ")
	assert.Equal(t, "!env.file.read: cannot read '.': is a directory", w.outcome(func() rt.Value { return w.call("env.file.read", ".") }))
	assert.True(t, w.call("env.file.read", "absent").IsNull() && w.call("env.file.read", "file/below").IsNull())
}

func TestAByteOrderMarkIsNotText(t *testing.T) {
	const bom = "\ufeff"
	w, path := newWorld(t, bom+"a\n"+bom+"b"), filepath.Join(t.TempDir(), "f.txt")
	require.NoError(t, os.WriteFile(path, []byte(bom+"1"), 0o666))
	console, doc := w.call("new ConsoleBox"), w.call("new JsonDocBox")
	w.expect(
		on(w.call("new FileBox", path), "read", `"1"`), on(w.call("new FileBox", path), "readBytes", "[239, 187, 191, 49]"),
		on(console, "readLine", `"a"`), on(console, "readLine", `"`+bom+`b"`),
		on(doc, "parse", bom+"1", "null"), on(doc, "error", `""`),
	)
	assert.Equal(t, "1", w.call("env.file.read", path).Str())
}

func TestJSONNodesAreReadAsWhatTheyAre(t *testing.T) {
	w := newWorld(t, "")
	for number, want := range map[string]string{
		"10.0": "10", "-1.50e2": "-150", "100e-2": "1", "0.0e99999999999": "0", "-0.0": "0", "0.05E+2": "5", "9007199254740993.0": "9007199254740993",
		"-9223372036854775808.0": "-9223372036854775808",
	} {
		w.expect(on(w.parseJSON(number), "int", want))
	}
	for _, number := range []string{"99.9", "1e-400", "1e19", "9223372036854775808", "1.0000000000000000001", "1e99999999999"} {
		w.expect(on(w.parseJSON(number), "int", `!JsonNodeBox.int: "`+number+`" is not a whole number that an Integer can hold; use float()`))
	}
	w.expect(
		on(w.parseJSON("7"), "float", "7f"), on(w.parseJSON("1e999"), "float", `!JsonNodeBox.float: "1e999" is beyond the Floats`),
		on(w.parseJSON(`{"b": 1, "a": 2}`), "keys", "[a, b]"),
	)
	for _, method := range []string{"str", "int", "float", "bool", "size", "keys"} {
		w.expect(on(w.parseJSON("null"), method, "!Type error: JsonNodeBox."+method+" cannot read a node of kind 'null'"))
	}
	assert.True(t, w.parseJSON("\"\xff\"").IsNull())
}

func TestReplacementGroups(t *testing.T) {
	w := newWorld(t, "")
	re := w.call("new RegexBox", `(?P<n>\d+)(x)?`)
	w.expect(
		on(re, "replaceAll", "12", "$1px $0_$2 ${1}0 $n ${n}s $$1 $ $", `"12px 12_ 120 12 12s $1 $ $"`),
		on(re, "replaceAll", "none", "$3", `!RegexBox.replaceAll: the pattern has no group "3"; write $$ for a dollar sign`),
		on(re, "replaceAll", "1", "$npx", `!RegexBox.replaceAll: the pattern has no group "npx"; write $$ for a dollar sign`),
	)
}

func TestFiles(t *testing.T) {
	w, path := newWorld(t, ""), filepath.Join(t.TempDir(), "f.txt")
	f := w.call("new FileBox")
	w.expect(
		on(f, "open", path, "0"), on(f, "exists", "false"), on(f, "close", "null"),
		on(f, "write", "x", "!FileBox: cannot write: no file is open"),
		on(f, "open", path, "w", "1"), on(f, "write", 12, `"OK"`),
		on(f, "open", path, "a", "1"), on(f, "writeBytes", []any{65}, `"OK"`),
		on(f, "writeBytes", []any{256}, "!FileBox.writeBytes: item 0 is not an Integer from 0 to 255"),
		on(w.call("new FileBox", path), "readBytes", "[49, 50, 65]"),
		on(f, "open", path, "1"), on(f, "read", `"12A"`), on(f, "read", `""`), on(f, "close", "null"),
	)
	assert.Equal(t, "12A", w.call("hostbridge.extern_invoke", "env.file", "read", []any{path}).Str())
	w.machine.CloseAll()
}

func TestPaths(t *testing.T) {
	w := newWorld(t, "")
	p := w.call("new PathBox")
	w.expect(
		on(p, "join", "a/", "/b", `"a//b"`), on(p, "join", "", "b", `"/b"`),
		on(p, "dirname", "/a/b.c", `"/a"`), on(p, "dirname", "/a", `"/"`), on(p, "dirname", "b", `""`), on(p, "dirname", "/", `""`),
		on(p, "basename", "/a/b/", `"b"`), on(p, "extname", "a.tar.gz", `".gz"`), on(p, "extname", ".rc", `""`),
		on(p, "normalize", "../a//./b", `"../a/b"`), on(p, "normalize", ".", `""`), on(p, "isAbs", "/a", "true"),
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
		on(buffer, "writeU64", -1, "!BufferBox.writeU64: -1 is out of range"),
		on(buffer, "writeF32", 1e39, "!BufferBox.writeF32: 1000000000000000000000000000000000000000 is out of range"),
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
	w.expect(on(w.call("new RandomBox"), "choice", []any{}, "!RandomBox.choice: the array is empty"))
	assert.Empty(t, strings.Trim(digits, "123"))
	assert.True(t, strings.Contains(digits, "1") && strings.Contains(digits, "3"))
}

func TestEnvironmentIsPrivateToTheRun(t *testing.T) {
	const argsVariable = "NYASH_SCRIPT_ARGS_JSON"
	t.Setenv("HKC_TEST", "outer")
	t.Setenv(argsVariable, `["x"]`)
	w := newWorld(t, "")
	assert.Equal(t, "outer", w.call("env.get", "HKC_TEST").Str())
	w.call("env.set", "HKC_TEST", nil)
	assert.Equal(t, `""`, w.outcome(func() rt.Value { return w.call("env.get", "HKC_TEST") }))
	assert.Equal(t, "outer", os.Getenv("HKC_TEST"))
	assert.Equal(t, "[x]", w.Text(w.Args()))
	w.call("env.set", argsVariable, "x")
	assert.Equal(t, "!"+argsVariable+` must be a JSON array of strings, and is "x"`, w.outcome(w.Args))
	w.Runtime = library.New(library.Config{Args: []string{"a", "b"}})
	assert.Equal(t, `["a","b"]`, w.call("env.get", argsVariable).Str())
}

func TestEveryBuiltinIsImplemented(t *testing.T) {
	for _, b := range builtin.All() {
		assert.NotNil(t, library.FunctionOf(b.ID), b.FullName())
	}
}

// The optimiser trusts the declarations, so call everything on every mix of samples.
func TestDeclarationsAreTruthful(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, b := range builtin.All() {
		if b.ID == builtin.MapLiteral { // its keys are Strings by construction
			continue
		}
		w := newWorld(t, "")
		samples := values([]any{nil, 0, -1, 2, 1.5, math.NaN(), true, "", "ab", []any{1, "x"}, rt.NewMap().Value(), w.New(pointClass), rt.NewClosure(0, 0)})
		calls, engine := 0, w.Engine
		w.Engine = func(fn int, args []rt.Value) rt.Value { calls++; return engine(fn, args) }
		var try func(args []rt.Value, kinds []builtin.Kinds)
		try = func(args []rt.Value, kinds []builtin.Kinds) {
			if b.Takes(len(args)) {
				calls = 0
				result, err := rt.Try(func() rt.Value { return w.Call(b, args...) })
				effects := b.EffectsOn(kinds...)
				require.True(t, err == nil || effects&builtin.Fails != 0, "%s%v failed: %v", b.FullName(), kinds, err)
				require.True(t, err != nil || b.ResultOn(kinds...).Has(result.Kind()), "%s%v gave %s", b.FullName(), kinds, result.Kind())
				require.True(t, calls == 0 || effects&builtin.Calls == builtin.Calls, "%s%v ran user code", b.FullName(), kinds)
			}
			if len(args) < len(b.Params) {
				for _, v := range samples {
					try(append(args, v), append(kinds, v.Kind().Set()))
				}
			}
		}
		if b.Owner != "" && b.Params[0].Accepts == builtin.Others {
			try([]rt.Value{w.sampleBox(b.Owner)}, []builtin.Kinds{builtin.Others})
		} else {
			try(nil, nil)
		}
		w.machine.CloseAll()
	}
}

func (w *world) sampleBox(name string) rt.Value {
	switch name {
	case "WeakRef":
		return w.call("weak", []any{})
	case "JsonNodeBox":
		return w.parseJSON("[1]")
	}
	return w.call("new " + name)
}

func BenchmarkCallBuiltin(b *testing.B) {
	r, startsWith := library.New(library.Config{}), builtin.Lookup("String.startsWith")
	for b.Loop() {
		r.Call(startsWith, rt.String("hakorune"), rt.String("hako"))
	}
}
