package library_test

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/hkc/hkc/irdefs/builtin"
)

var update = flag.Bool("update", false, "rewrite docs/library.md")

const referenceHead = `# Library

<!-- Generated from the table in irdefs/builtin by: go test ./internal/runtime/library -update -->

The built-in functions and boxes. A box that your program declares wins over a built-in one of the same name.

- A parameter in [brackets] may be left out. One marked ~: text~ takes any value and uses its display text.
- A wrong argument count, an argument of the wrong type or an unknown method is a run-time error.
- The reference's plugin boxes (network, GUI, Python and so on) and its ~env.codegen~, ~env.canvas~ and
  ~externcall~ doors compile, and fail with a message that names them when reached.
- An operation that cannot do what it was asked raises an error. Null means that something is absent.
- Reading text drops a byte-order mark at the start; ~readBytes~ keeps it.
- Strings, arrays, maps and nested calls have [limits](limits.md#running).

## Display text

~print~, ~+~ with a String, ~join~ and map keys all use this text.

| Value | Text |
|---|---|
| Integer, Bool, String, null | ~-12~, ~true~, the string itself, ~null~ |
| Float | the fewest digits that read back exactly, with no exponent: ~2~, ~0.0000001~, ~inf~, ~NaN~ |
| Array | ~[1, a, [2]]~; inside itself, ~[...]~ |
| Map | ~MapBox(size=2)~ |
| Instance | the result of its ~toString~, ~str~ or ~stringify~, else ~<A instance #1>~, numbered in order of first display |
| Enum value, function | ~Opt::Some(3)~, ~<fn>~ |
| Weak reference, future | ~WeakRef(alive)~, ~WeakRef(dropped)~, ~Future(ready: 3)~ |

## Program arguments

The words after ~--~ reach ~main(args)~ as an array of Strings, and the variable ~NYASH_SCRIPT_ARGS_JSON~ as a JSON
array. If there are none and that variable is set, it supplies them.
`

// A section of the page holds the built-ins from its first up to the next section's.
type section struct {
	first        builtin.ID
	title, intro string
}

var sections = []section{
	{builtin.Print, "Functions", "A variable or function of your own hides any of these, and `env` too."},
	{builtin.ToString, "Every value", "A box's own method of the same name comes first."},
	{builtin.IntToInteger, "Integer and Float", "Converting NaN, or a Float beyond the Integers, to an Integer is an error."},
	{builtin.StringLength, "String", "Strings are immutable. Lengths and positions count UTF-8 bytes, except in the methods from `chars` on.\nNull for an optional position leaves it out."},
	{builtin.NewArray, "ArrayBox", "Arrays are shared by reference. `a[i]` and `a[i] = v` mean `get` and `set`."},
	{builtin.NewMap, "MapBox", "Maps are shared by reference. `m[k]` and `m.k` mean `get`, and assigning to them means `set`.\n\n" +
		"A key is converted to its text, so `1`, `1.0` and `\"1\"` are one key, as are `-0.0` and `0`. A map, a function or a built-in\n" +
		"box, as a key or inside one, is an error, since its text doesn't tell it from others."},
	{builtin.JSONParse, "Json", "A program's own `Json` hides these."},
	{builtin.FsRead, "Fs", "A program's own `Fs` hides these. Every failure is an error that names the path and the system's reason. " +
		"A relative path\nstarts at the working directory."},
	{builtin.WeakToStrong, "Weak references", "`weak x` refers to `x` without keeping it alive."},
	{builtin.NewConsole, "ConsoleBox", ""},
	{builtin.NewFile, "FileBox", "Writes are not buffered, so a file is complete even if it is never closed. " +
		"Its descriptor is given back once the box is unreachable."},
	{builtin.NewPath, "PathBox", "Paths are text with `/` between the parts, on every system."},
	{builtin.MathSqrt, "Math", "Each function is also a method of `new MathBox()`. A program's own `Math` hides these.\n\n" +
		"Results are the same on every processor, and within 0.55 of a unit in the last place (1 for a subnormal result)."},
	{builtin.NewMath, "", ""},
	{builtin.NewTime, "TimeBox", "`format` is also a method of an instance."},
	{builtin.NewTimer, "TimerBox", ""},
	{builtin.NewRandom, "RandomBox", "Not for secrets. One seed always gives one sequence."},
	{builtin.NewRegex, "RegexBox", "Patterns have [RE2 syntax](https://pkg.go.dev/regexp/syntax). A faulty pattern is an error. Making a\nRegexBox again for the same pattern doesn't compile it again."},
	{builtin.NewJSONDoc, "JsonDocBox", ""},
	{builtin.JSONNodeKind, "JsonNodeBox", "Reading a node as another kind than its own is an error."},
	{builtin.NewBuffer, "BufferBox", "Bytes in little-endian order. A number that does not fit, or a read outside the buffer, is an error."},
}

func reference() string {
	var page strings.Builder
	page.WriteString(strings.ReplaceAll(referenceHead, "~", "`"))
	var s section
	for _, b := range builtin.All() {
		if i := slices.IndexFunc(sections, func(s section) bool { return s.first == b.ID }); i >= 0 {
			if s = sections[i]; s.title != "" {
				fmt.Fprintf(&page, "\n%s\n\n| Call | Result | Meaning |\n|---|---|---|\n", strings.TrimSpace("## "+s.title+"\n\n"+s.intro))
			}
		}
		if s.title != "" && !b.Hidden && b.Does == builtin.None {
			fmt.Fprintf(&page, "| %s | %s | %s |\n", signature(b), resultOf(b), b.Doc)
		}
	}
	return page.String()
}

func signature(b *builtin.Builtin) string {
	name := b.Name
	if b.Owner == "Integer" || b.Owner == "Float" {
		name = b.Owner + "." + name
	}
	call := "`" + name + b.ParamsText() + "`"
	if len(b.Aliases) > 0 {
		call += ", also `" + strings.Join(b.Aliases, "`, `") + "`"
	}
	return call
}

func resultOf(b *builtin.Builtin) string {
	switch {
	case b.Result == 0:
		return "never returns"
	case b.Result&builtin.References == builtin.References:
		return "any"
	}
	return b.Result.String()
}

func TestReferenceIsCurrent(t *testing.T) {
	const path = "../../../docs/library.md"
	if *update {
		require.NoError(t, os.WriteFile(path, []byte(reference()), 0o666))
	}
	page, err := os.ReadFile(path)
	require.NoError(t, err)
	require.Equal(t, reference(), strings.ReplaceAll(string(page), "\r\n", "\n"), "run go test ./internal/runtime/library -update")
}
