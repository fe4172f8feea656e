package explore_test

// These tests follow source lines and functions into the code that inlining makes of them.

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/source"
	"github.com/hkc/hkc/registry"
	"github.com/hkc/hkc/workbench"
)

// instructionsByLine lists, for each "file:line", the instructions of a file's last MIR that
// come from the line or were inlined through it. It reads the positions from the instructions.
func instructionsByLine(t *testing.T, name string) (byLine map[string][]string) {
	var last *mir.Module
	require.NoError(t, compilation(t, workbench.Choice{Continue: true}, name, read(t, name))(registry.Runner{Observers: []registry.Observer{
		func(e *registry.Event) error {
			if m, ok := e.Program.(*mir.Module); ok {
				last, byLine = m, map[string][]string{}
				for _, f := range m.Funcs {
					addInstructions(byLine, m.Sources(), f)
				}
			}
			return nil
		},
	}}))
	require.NotNil(t, last)
	return byLine
}

func addInstructions(byLine map[string][]string, files *source.Set, f *mir.Func) {
	add := func(pos source.Pos, text string) {
		var lines []string
		for more := true; more; {
			if at := files.Position(pos); at.File != nil {
				lines = append(lines, fmt.Sprintf("%s:%d", at.File.Name, at.Line))
			}
			var in source.Inlined
			in, more = files.Inlined(pos)
			pos = in.Call
		}
		slices.Sort(lines)
		for _, line := range slices.Compact(lines) {
			byLine[line] = append(byLine[line], f.Name+": "+text)
		}
	}
	text, end := strings.Split(irdefs.FuncText(f), "\n"), 0
	for _, b := range f.Blocks {
		for i := range b.Instrs {
			add(b.Instrs[i].Pos, f.InstrText(&b.Instrs[i]))
		}
		end += len(b.Phis) + len(b.Instrs) + 2 // with the label and the transfer
		add(b.Pos, strings.TrimSpace(text[end]))
	}
}

// litByLine selects each line of each file in turn, as a click does, and lists the rows that the pane then draws lit.
const litByLine = `{
	const lit = {}, { model, ir } = explorer;
	for (const file of model.files) file.lines.forEach((_, i) => {
		explorer.selectLine(file.first + i);
		const rows = ir.rows.filter(row => row.cell && ir.render(row).matches(".lit"));
		if (rows.length) lit[file.name + ":" + (i + 1)] = rows.map(row => row.cell.version.func.name + ": " + ir.render(row).querySelector(".text").textContent.trim());
	});
	lit;
}`

func TestEachLineLightsItsInstructions(t *testing.T) {
	b := startBrowser(t)
	// A low window without the graph and the passes leaves the browser little to lay out.
	b.send("Emulation.setDeviceMetricsOverride", params{"width": 1440, "height": 300, "deviceScaleFactor": 1, "mobile": false})
	names, err := filepath.Glob(examples + "*.hako")
	require.NoError(t, err)
	require.NotEmpty(t, names)
	for _, name := range append(names, "testdata/inlined.hako") {
		t.Run(filepath.Base(name), func(t *testing.T) {
			b.open(t, readPage(t, name), "")
			b.click("#passes h3", "mir")
			b.press("g")
			evaluate[bool](b, `document.querySelector("nav").hidden = true`)
			want, got := instructionsByLine(t, name), evaluate[map[string][]string](b, "%s", litByLine)
			require.NotEmpty(t, want)
			for _, lines := range []map[string][]string{want, got} {
				for _, instructions := range lines {
					slices.Sort(instructions)
				}
			}
			assert.Equal(t, want, got)
		})
	}
}

func testMovedLines(t *testing.T, b *browser, _ string) {
	for _, c := range []struct{ file, line, code string }{
		{examples + "bank.hako", `"refused, "`, "refused, "},
		{examples + "calculator.hako", `me.chain("+-"`, ""},
		{"testdata/inlined.hako", "Util.square(side)", "mul"},
	} {
		b.open(t, readPage(t, c.file), "")
		b.clickSource(c.line)
		b.press("End")
		assert.True(t, b.visible("#ir .lit", "#ir"), c.line)
		assert.Contains(t, b.text("#ir .lit"), c.code)
		assert.NotEmpty(t, b.texts("#graph .block.lit"))
		holders := b.texts("#copies button")
		if len(holders) == 0 {
			assert.Contains(t, b.text("#notice"), " in "+b.text("#graph-name")+".")
		} else {
			assert.Contains(t, b.text("#notice"), fmt.Sprintf(" in %d functions.", len(holders)))
		}
	}
}

// twoCallers has a function that is inlined into two others, which stay.
const twoCallers = `function scale(n) {
  local unused = [n]
  return n * 3
}
@rune Hint(noinline)
function first(n) {
  print("a")
  print("b")
  print("c")
  print("d")
  print("e")
  return scale(n) + first(n - 1)
}
@rune Hint(noinline)
function second(n) { return scale(n) - second(n - 2) }
print(first(env.now_ms()) + second(env.now_ms()))
`

// The picture of this test is docs/explore.png.
func testCopies(t *testing.T, b *browser, _ string) {
	b.open(t, goodPage(t, "p.hako", twoCallers), "view=result")
	b.clickSource("n * 3")
	b.press("End")
	require.Equal(t, []string{"first", "second"}, b.texts("#ir .function .name"))
	assert.Len(t, b.texts("#copies button"), 2)
	assert.Equal(t, 2, strings.Count(b.text("#ir .lit"), "mul"))
	assert.NotContains(t, b.text("#ir"), `"a"`)
	b.click("#ir .fold", "")
	assert.Contains(t, b.text("#ir"), `"a"`)
	b.click("#copies button", "second")
	assert.Equal(t, "second", b.text("#graph-name"))
	assert.Contains(t, b.text("#ir .pointed"), "mul")
	b.click("#ir .function", "first")
	assert.Equal(t, "first", b.text("#func"))
	assert.Equal(t, 2, strings.Count(b.text("#ir .lit"), "mul"))

	b.open(t, readPage(t, examples+"calculator.hako"), "pass=inline")
	b.clickSource("me.text.charAt(me.pos) == ")
	assert.Greater(t, len(b.texts("#copies button")), 1)
	assert.NotEmpty(t, b.texts("#ir .lit.added.inlined"))
}

// Once a function is gone, a pass is shown to remove only the lines that it does remove from the hosts.
func testGoneFunction(t *testing.T, b *browser, _ string) {
	page, err := pageFor(t, workbench.Choice{Passes: []string{"@desugar", "@conditions", "@steps", "@join", "inline", "prune-functions", "simplify-cfg", "propagate-copies", "dce"}}, "p.hako", `
function waste(n) { local unused = [n] }
@rune Hint(noinline)
function host(n) {
  print("before")
  waste(n)
  print("after")
  return host(n)
}
host(1)`)
	require.NoError(t, err)
	b.open(t, page, "func=waste")
	b.click(".stage", "propagate-copies")
	assert.Contains(t, b.text("#notice"), "waste is now part of host.")
	b.click(".stage", "dce")
	assert.Contains(t, b.text("#ir .removed"), "@array")
	assert.NotRegexp(t, "func|print", b.text("#ir .removed"))
	assert.Equal(t, []string{"host"}, b.texts("#ir .function"))
	b.settle()
	assert.Equal(t, fmt.Sprintf("−%d", len(b.texts("#ir .removed.own"))), b.text(".current .minus"))
	assert.Equal(t, "waste has been removed.", b.text("#notice"))
}

func testHistory(t *testing.T, b *browser, _ string) {
	b.open(t, goodPage(t, "p.hako", twoCallers), "view=trail")
	b.clickSource("n * 3")
	assert.Subset(t, b.texts("#ir .function .name"), []string{"scale", "first", "second"})
	b.clickSource("unused")
	titles := b.texts("#ir .title")
	require.Contains(t, titles[len(titles)-1], "no code")
	b.click("#ir .title", "no code")
	assert.Contains(t, b.text("#notice"), "p.hako:2 has no code since "+b.text("#pass"))
}

// A pass may change nothing but positions.
func testPositions(t *testing.T, b *browser, _ string) {
	page, err := pageOf(t, "p.hako", twice, faultyPass(func(f *mir.Func) {
		for in := range f.Instrs() {
			in.Pos = f.Pos
		}
	}))
	require.NoError(t, err)
	b.open(t, page, "func=twice&pass=faulty&line=1")
	assert.Contains(t, b.text("#ir .lit"), "mul")
	assert.Empty(t, b.texts("#ir .added"))
}
