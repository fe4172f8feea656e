package rt

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

var update = flag.Bool("update", false, "rewrite docs/library.md")

const referenceHead = `# Library

<!-- Generated from the declarations in internal/runtime/rt by: go test ./internal/runtime/rt -update -->

The built-in functions and boxes. A box that your program declares wins over a built-in one of the same name.

- A parameter in [brackets] may be left out. One marked ~: text~ takes any value and uses its display text.
- A wrong argument count, an argument of the wrong type or an unknown method is a run-time error.
- The reference's plugin boxes (network, GUI, Python and so on) and its ~env.codegen~, ~env.canvas~ and
  ~externcall~ doors compile, and fail with a message that names them when reached.
- A String holds at most %d bytes, and an array or map at most %d items. Calls nest at most %d deep.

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

func reference() string {
	var page strings.Builder
	fmt.Fprintf(&page, strings.ReplaceAll(referenceHead, "~", "`"), MaxStringLength, MaxArrayLength, MaxDepth)
	for _, s := range library() {
		if s.title == "" {
			continue
		}
		fmt.Fprintf(&page, "\n## %s\n\n", s.title)
		if s.intro != "" {
			page.WriteString(s.intro + "\n\n")
		}
		page.WriteString("| Call | Result | Meaning |\n|---|---|---|\n")
		for _, b := range s.builtins {
			if b.Doc != "" {
				fmt.Fprintf(&page, "| %s | %s | %s |\n", signature(b), resultOf(b), b.Doc)
			}
		}
	}
	return page.String()
}

func signature(b Builtin) string {
	name, declared := b.Name, b.Params
	if b.Owner != "" {
		declared = declared[1:]
	}
	if b.Owner == "Integer" || b.Owner == "Float" {
		name = b.Owner + "." + name
	}
	var list []string
	for _, p := range declared {
		shown := p.Name
		if p.Text {
			shown += ": text"
		} else if p.Accepts != AnyKind {
			shown += ": " + p.Accepts.String()
		}
		if b.Variadic {
			shown += "..."
		}
		if p.Optional {
			shown = "[" + shown + "]"
		}
		list = append(list, shown)
	}
	call := "`" + name + "(" + strings.Join(list, ", ") + ")`"
	if len(b.Aliases) > 0 {
		call += ", also `" + strings.Join(b.Aliases, "`, `") + "`"
	}
	return call
}

func resultOf(b Builtin) string {
	switch others := b.Result &^ Nulls; {
	case b.Result == 0:
		return "never returns"
	case b.Result == Nulls:
		return "null"
	case others&References == References:
		return "any"
	case others != b.Result:
		return others.String() + " or null"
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
	require.Equal(t, reference(), strings.ReplaceAll(string(page), "\r\n", "\n"), "run go test ./internal/runtime/rt -update")
}
