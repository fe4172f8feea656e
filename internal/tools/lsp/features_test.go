package lsp

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const shapes = `// A shape with corners.
//
// It is never round.
box Rect {
  width: Integer // in pixels
  birth(width, height) {
    me.width = width
    me.height = height
  }
  /** The space inside. */
  area() { return me.width * me.height }
  unused(text) { return "[" + text }
}
box Square from Rect {
  birth(side) { from Rect.birth(side, side) }
}
box Disc {
  area() { return 3.14 }
}
enum Shade { Plain, Mixed { red: Integer } }
global SCALE = 2
function double(n) { return n * SCALE }
`

const program = `using "./lib/shapes.hako" as Shapes
function main() {
  local 正方形 = new Square(2) // 😀
  local all = [正方形, new Shapes.Disc()]
  for shape in all { print("😀" + shape.area()) }
  local size = Shapes.double(正方形.area())
  local name = "a".toUpper()
  size = size / 2.0
  match Shade::Mixed { red: size } {
    Mixed { red } => print(red + Math.sqrt(正方形.height))
    _ => null
  }
}
`

func newShapes(t *testing.T) *client {
	return newClient(t, "lib/shapes.hako", shapes, "main.hako", program)
}

func TestDefinition(t *testing.T) {
	c := newShapes(t)
	for pattern, want := range map[string][]string{
		"[正^方形,":         {"main.hako: local [正方形] = new Square(2) // 😀"},
		"new ^Square":    {"lib/shapes.hako: box [Square] from Rect {"},
		"Shapes.Disc^":   {"lib/shapes.hako: box [Disc] {"},
		"new ^Shapes":    {"lib/shapes.hako: []// A shape with corners."},
		"./lib/^shapes":  {"lib/shapes.hako: []// A shape with corners."},
		"Shapes.^double": {"lib/shapes.hako: function [double](n) { return n * SCALE }"},
		"形.^area":        {"lib/shapes.hako: [area]() { return me.width * me.height }"},
		"形.^height":      {"lib/shapes.hako: me.[height] = height"},
		"shape.^area":    {"lib/shapes.hako: [area]() { return me.width * me.height }", "lib/shapes.hako: [area]() { return 3.14 }"},
		"::^Mixed":       {"lib/shapes.hako: enum Shade { Plain, [Mixed] { red: Integer } }"},
		"{ ^red: size":   {"lib/shapes.hako: enum Shade { Plain, Mixed { [red]: Integer } }"},
		"print(^red":     {"main.hako: Mixed { [red] } => print(red + Math.sqrt(正方形.height))"},
		".^toUpper":      nil,
		"^for":           nil,
	} {
		var found []location
		c.ask("textDocument/definition", c.at("main.hako", pattern), &found)
		assert.Equal(t, want, c.show(found), pattern)
	}
}

func TestReferencesReachTheFilesThatImport(t *testing.T) {
	c := newShapes(t)
	for pattern, want := range map[string][]string{
		"function ^double": {"main.hako: local size = Shapes.[double](正方形.area())"},
		"box ^Rect":        {"lib/shapes.hako: box Square from [Rect] {", "lib/shapes.hako: birth(side) { from [Rect].birth(side, side) }"},
		"me.^height =": {
			"lib/shapes.hako: me.[height] = height", "lib/shapes.hako: area() { return me.width * me.[height] }",
			"main.hako: Mixed { red } => print(red + Math.sqrt(正方形.[height]))",
		},
	} {
		var found []location
		c.ask("textDocument/references", c.at("lib/shapes.hako", pattern), &found)
		assert.Equal(t, want, c.show(found), pattern)
	}
	var marks []documentHighlight
	c.ask("textDocument/documentHighlight", c.at("main.hako", "^size /"), &marks)
	var kinds []int
	for _, mark := range marks {
		kinds = append(kinds, mark.Kind)
	}
	assert.Equal(t, []int{highlightWrite, highlightWrite, highlightRead, highlightRead}, kinds)
}

func TestHover(t *testing.T) {
	c := newShapes(t)
	c.open("items.hako", "local first = [1, 2].map(fn(n) { n * 0.5 }).get(0)")
	c.open("broken.hako", "using \"./lib/shapes.hako\"\nlocal r = new Rect(1, 2)\nr.area()\nif (")
	for _, test := range [][3]string{
		{"main.hako", "local ^正方形", "local 正方形: Square\n😀"},
		{"main.hako", "local ^size", "local size: Integer or Float"},
		{"main.hako", "= ^size /", "local size: Integer"},
		{"main.hako", "local ^name", "local name: String"},
		{"main.hako", "形.^area", "Rect.area(): Integer\nThe space inside."},
		{"main.hako", "形.^height", "Rect.height: Integer"},
		{"main.hako", ".^double", "function double(n: Integer): Integer"},
		{"main.hako", "new ^Square", "box Square from Rect"},
		{"main.hako", "::^Mixed", "Shade::Mixed { red: Integer }"},
		{"main.hako", "new ^Shapes", `using "lib/shapes.hako"`},
		{"lib/shapes.hako", "box ^Rect", "box Rect\nA shape with corners.\n\nIt is never round."},
		{"lib/shapes.hako", "^width: Integer", "Rect.width: Integer\nin pixels"},
		{"lib/shapes.hako", "^unused", "Rect.unused(text): String"},
		{"lib/shapes.hako", "* ^SCALE", "global SCALE: Integer"},
		{"items.hako", "local ^first", "local first: Float or null"},
		{"broken.hako", "r.^area", "Rect.area()\nThe space inside."},
		{"broken.hako", "^r.area", "local r: Rect"},
	} {
		var found hover
		c.ask("textDocument/hover", c.at(test[0], test[1]), &found)
		assert.Equal(t, test[2], strings.NewReplacer("```hako\n", "", "\n```\n", "", "\n```", "").Replace(found.Contents.Value), test[1])
	}
	for pattern, want := range map[string]string{".^toUpper": "String.toUpperCase(): String", ".^sqrt": "Math.sqrt("} {
		var found hover
		c.ask("textDocument/hover", c.at("main.hako", pattern), &found)
		assert.Contains(t, found.Contents.Value, want)
	}
}

func TestCompletion(t *testing.T) {
	c := newShapes(t)
	// A name after "-" must be absent.
	for code, want := range map[string]string{
		"local a = 1\n{ local b = 2 }\nfor i in 0..3 { local c = ^ }\nlocal d":   "i a double SCALE Rect Shapes print Math if -b -c -d -area",
		"function f(p) { try {} catch (e) { match p { Mixed { red } => r^ } } }": "red e p f",
		"box B from Rect { own() { if ar^":                                       "own area -width",
		"box B from Rect { own() {\nme.^\nme.own()\n} }":                         "own width area height toString -birth -push -print",
		"local r = new Rect(1, 2)\nprint(1 + r.^":                                "width area -push",
		"local r = new Rect(1, 2)\nif r?.a^ == \nprint(2)":                       "width area -push",
		"function f(p) { p.^ }\nf(new Disc())":                                   "area -width -push",
		"function f(p: Disc) { while p.^ }":                                      "area -width -push",
		"function f(p) { while p.^ }":                                            "area width push substring",
		"local s = \"a\"\nlocal t = (s.toUpper().^":                              "substring -push -area",
		"local x = [1].^":              "push map -substring",
		"local f = new FileBox()\nf.^": "read -push -sqrt",
		"Math.^":                       "sqrt -area -print",
		"env.^":                        "get file -sqrt",
		"Shapes.^":                     "double Rect SCALE -print",
		"local x = Shade::^":           "Plain Mixed -area",
		"local x = new ^":              "Rect MapBox -double -print",
		"// a^":                        "-print",
		"print(\"a^\")":                "-print",
		"local a^":                     "-print",
	} {
		c.open("a.hako", "using \"./lib/shapes.hako\" as Shapes\n"+strings.Replace(code, "^", "", 1))
		var items []completionItem
		c.ask("textDocument/completion", c.at("a.hako", code), &items)
		var present []int
		for label := range strings.FieldsSeq(want) {
			label, absent := strings.CutPrefix(label, "-")
			i := slices.IndexFunc(items, func(item completionItem) bool { return item.Label == label })
			assert.Equal(t, absent, i < 0, "%s in %q", label, code)
			present = append(present, i)
		}
		if strings.HasPrefix(want, "i a") {
			assert.Equal(t, []int{0, 1}, present[:2], "the nearest come first")
		}
	}
}

func TestSymbols(t *testing.T) {
	c := newShapes(t)
	var outline []documentSymbol
	c.ask("textDocument/documentSymbol", c.document("lib/shapes.hako"), &outline)
	var names []string
	for _, s := range outline {
		names = append(names, fmt.Sprint(s.Name, "/", len(s.Children)))
	}
	assert.Equal(t, []string{"Rect/4", "Square/1", "Disc/1", "Shade/2", "SCALE/0", "double/0"}, names)

	var found []symbolInformation
	c.ask("workspace/symbol", object{"query": "ARE"}, &found)
	names = nil
	for _, s := range found {
		names = append(names, s.ContainerName+"."+s.Name)
	}
	assert.Equal(t, []string{"Rect.area", ".Square", "Disc.area"}, names)
}

func TestSemanticTokens(t *testing.T) {
	c := newClient(t)
	const code = "/* 😀\n*/ @rune Public\nbox B { f(p: T) { return me.x + p.g(\"😀\", 1) } }\nif ("
	c.open("a.hako", code)
	var tokens semanticTokens
	c.ask("textDocument/semanticTokens/full", c.document("a.hako"), &tokens)
	var got []string
	text, at := newText(code), position{}
	for d := range slices.Chunk(tokens.Data, 5) {
		if d[0] > 0 {
			at.Character = 0
		}
		at = position{at.Line + d[0], at.Character + d[1]}
		got = append(got, code[text.offsetOf(at):text.offsetOf(position{at.Line, at.Character + d[2]})]+":"+sorts[d[3]].tokenType)
	}
	assert.Equal(t, `/* 😀:comment */:comment @:macro rune:macro Public:macro box:keyword B:class f:method p:parameter T:type `+
		`return:keyword me:keyword x:property p:parameter g:method "😀":string 1:number if:keyword`, strings.Join(got, " "))
}

func TestFormatting(t *testing.T) {
	c := newClient(t)
	for text, want := range map[string]string{
		"a=\"😀\"\nb = 1\nif a {\nb}": "a = \"😀\"\nb = 1\nif a {\n  b\n}\n",
		"a=1\r\nb = 2\r\n":           "a = 1\r\nb = 2\r\n",
		"a=(":                        "a=(",
	} {
		c.open("a.hako", text)
		var edits []textEdit
		c.ask("textDocument/formatting", c.document("a.hako"), &edits)
		require.Equal(t, want, apply(text, edits))
	}
}
