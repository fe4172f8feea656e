package explore_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hkc/hkc/internal/driver"
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/registry"
	"github.com/hkc/hkc/workbench"
	"github.com/hkc/hkc/workbench/internal/explore"
)

var screenshots = flag.String("screenshots", "", "save pictures of the page in this `folder`")

// pageOf explores a source under the canonical pipeline, and then any faulty pass.
func pageOf(t *testing.T, name, text string, faulty ...*registry.Pass) (string, error) {
	return pageFor(t, workbench.Choice{}, name, text, faulty...)
}

func pageFor(t testing.TB, choice workbench.Choice, name, text string, faulty ...*registry.Pass) (string, error) {
	return explore.Page("hkc", compilation(t, choice, name, text, faulty...))
}

func compilation(t testing.TB, choice workbench.Choice, name, text string, faulty ...*registry.Pass) explore.Compilation {
	compiler, err := driver.New(read(t, "../../../pipelines.toml"), faulty...)
	require.NoError(t, err)
	if faulty != nil {
		compiler, err = compiler.With("test", `default = "p"`+"\n"+`pipeline.p = {extends = "canonical", after.join-to-mir = ["faulty"]}`)
		require.NoError(t, err)
	}
	job, err := compiler.Job(name, choice)
	require.NoError(t, err)
	return func(runner registry.Runner) error {
		job.Text, job.Runner = text, runner
		_, err := job.Compile(t.Context())
		return err
	}
}

func read(t testing.TB, name string) string {
	text, err := os.ReadFile(name)
	require.NoError(t, err)
	return string(text)
}

func goodPage(t *testing.T, name, text string) string {
	page, err := pageOf(t, name, text)
	require.NoError(t, err)
	return page
}

var pagesOfFiles = map[string]string{}

// readPage explores a file down to machine code, as the command does.
func readPage(t *testing.T, name string) string {
	if pagesOfFiles[name] == "" {
		page, err := pageFor(t, workbench.Choice{Continue: true}, name, read(t, name))
		require.NoError(t, err)
		pagesOfFiles[name] = page
	}
	return pagesOfFiles[name]
}

const examples = "../../../examples/"

func faultyPass(rewrite func(*mir.Func)) *registry.Pass {
	return &registry.Pass{
		Name: "faulty", Doc: "a planted fault", From: mir.IR, To: mir.IR,
		Run: registry.EachFunc(func(_ *registry.Context, f *mir.Func) bool {
			if f.Name == "twice" {
				rewrite(f)
			}
			return true
		}),
	}
}

const twice = "function twice(n) {\n  return n * 2\n}\nprint(twice(4))\n"

const hostile = `</script><img src=x onerror=window.hacked=1><!-- &amp; /* script */`

func TestBrowser(t *testing.T) {
	b := startBrowser(t)
	scan := readPage(t, "testdata/scan.hako")
	for name, test := range map[string]func(*testing.T, *browser, string){
		"keys": testKeys, "lines": testLines, "diffs": testDiffs, "graphs": testGraphs, "notes": testNotes, "files": testFiles,
		"inlined": testInlined, "hostile": testHostile, "violation": testViolation, "panic": testPanic, "large": testLarge, "empty": testEmpty,
		"long": testLongFunction, "occurrences": testOccurrences, "unreported": testUnreportedChange,
		"explore": testCopies, "moved": testMovedLines, "gone": testGoneFunction, "history": testHistory, "positions": testPositions,
		"split": testSideBySide, "names": testLongNames, "sideways": testSidewaysScroll, "japanese": testJapanese, "contrast": testContrast,
		"select": testSelection, "remarks": testRemarks, "clicks": testGraphClicks, "theme": testTheme, "back": testBack,
	} {
		t.Run(name, func(t *testing.T) {
			test(t, b, scan)
			if *screenshots != "" {
				b.screenshot(filepath.Join(*screenshots, name+".png"))
			}
		})
	}
}

func testKeys(t *testing.T, b *browser, scan string) {
	b.open(t, scan, "")
	assert.Equal(t, "Main.main", b.text("#func"))
	b.pick("count")
	assert.Equal(t, "Text.countWords", b.text("#func"))
	assert.Equal(t, "Text.countWords is still part of Text.", b.text("#notice"))

	changing := b.texts(".stage:not(.same) .name")
	assert.Greater(t, len(b.texts(".stage.same")), 10)
	for _, name := range changing[1:8] {
		b.press("ArrowDown")
		require.Equal(t, name, b.text("#pass"))
	}
	b.press("Home", "ArrowRight")
	assert.Equal(t, b.texts(".stage .name")[1], b.text("#pass"))
	b.press("h", "End", "]")
	assert.Equal(t, "none", evaluate[string](b, `getComputedStyle(document.querySelector(".same:not(.current, .has-remarks)")).display`))
	assert.NotEqual(t, "Text.countWords", b.text("#func"))

	b.press("[")
	b.until(`location.hash.includes("func=Text.countWords")`)
}

func testLines(t *testing.T, b *browser, scan string) {
	b.open(t, scan, "")
	b.click("#source .row", "words += 1")
	assert.Equal(t, "Text.countWords", b.text("#func"))
	for _, ir := range []string{"ast", "step", "join", "mach", "lir", "mir"} {
		b.click("#passes h3", ir)
		require.Regexp(t, `\+|add`, b.text("#ir .lit"), ir)
	}
	assert.NotEmpty(t, b.texts("#graph .block.lit"))

	b.click("#ir .value", "%words")
	assert.Greater(t, len(b.texts("#ir .chosen")), 1)
	b.click("#ir .row", "ret ")
	assert.Contains(t, b.text("#source .lit"), "return words")
	b.press("Escape")
	assert.Empty(t, b.texts(".lit"))

	b.click("#source .row", `c == " "`)
	b.press("Home")
	b.click("#views button", "Line history")
	assert.Contains(t, b.text("#ir .title"), "lower-or-chain")
}

func testInlined(t *testing.T, b *browser, _ string) {
	b.open(t, goodPage(t, "p.hako", "function twice(n) {\n  return n * 2\n}\nfor i in 0..9 { print(twice(i)) }\n"), "func=twice&line=2")
	b.press("End")
	assert.Contains(t, b.text("#notice"), " in <script>")
	assert.Equal(t, "p.hako:2, inlined at p.hako:4", evaluate[string](b, `document.querySelector("#ir .lit.inlined").title`))
	b.press("Escape")
	assert.Contains(t, b.text("#notice"), "twice is now part of <script>")
}

func testSelection(t *testing.T, b *browser, scan string) {
	b.open(t, scan, "func=Text.countWords&line=16")
	b.click(".stage:not(.same)", "if-to-select")
	assert.Contains(t, b.text("#ir .added"), "select")
	assert.Contains(t, b.text("#ir .lit"), "iadd")
	assert.NotEmpty(t, b.texts("#graph .stripe.added"))
	assert.Len(t, b.texts(".stage .count:not(:empty)"), len(b.texts(".stage:not(.same)")))
}

func testDiffs(t *testing.T, b *browser, scan string) {
	b.open(t, scan, "func=Text.countWords")
	b.click(".stage", "flip-literal-left")
	assert.Len(t, b.texts("#ir .added"), 1)
	assert.Contains(t, b.texts("#ir .removed .differs"), "<")
	assert.Contains(t, b.texts("#ir .added .differs"), ">")
	b.press("v")
	assert.Len(t, b.texts("#ir .row:has(> .removed):has(> .added)"), 1)

	// Whatever the sizes, a diff pairs equal items in order, and finds what a few edits leave.
	assert.True(t, evaluate[bool](b, `[3, 50, 5000].every(kinds => [10, 3000].every(length => {
		const a = Array.from({length}, (_, i) => (i * i * 7 + (i >> 3)) %% kinds), b = a.filter((_, i) => i %% 500 != 5);
		const pairs = commonItems(a, b);
		return pairs.length > 0.9 * b.length && pairs.every(([i, j], n) => a[i] === b[j] && (!n || i > pairs[n - 1][0] && j > pairs[n - 1][1]));
	}))`))
	assert.Equal(t, 3, evaluate[int](b, `diffLines(
		{lines: ["b0:", "jump b1", "b1:", "x", "jump b2", "b2:", "ret 1"], blocks: [{head: 0}, {head: 2}, {head: 5}]},
		{lines: ["b0:", "jump b1", "b1:", "x", "jump b2", "b2:", "y", "jump b3", "b3:", "ret 1"], blocks: []},
	).filter(row => row.old === undefined).length`), "renumbering is no change")
}

func testGraphs(t *testing.T, b *browser, scan string) {
	b.open(t, scan, "func=Text.countWords")
	assert.Empty(t, b.texts("#graph .block"))
	for _, pass := range []string{"join-to-mir", "merge-boundaries", "convert-continuations"} {
		b.click(".stage", pass)
		b.click("#views button", "Result")
		labels := evaluate[int](b, `Array.from(document.querySelectorAll("#ir .text")).filter(e => e.textContent.endsWith(":")).length`)
		assert.Len(t, b.texts("#graph .block"), labels, pass)
		assert.NotEmpty(t, b.texts("#graph .edge.back"), pass)
		assert.Len(t, b.texts("#graph .edge.yes"), len(b.texts("#graph .edge.no")), pass)
		assert.Zero(t, evaluate[int](b, `{
			const boxes = Array.from(document.querySelectorAll("#graph .frame"), e => e.getBoundingClientRect());
			const inside = (p, r) => p.x > r.left + 1 && p.x < r.right - 1 && p.y > r.top + 1 && p.y < r.bottom - 1;
			const points = Array.from(document.querySelectorAll("#graph .edge > :first-child")).flatMap(path => Array.from(
				{length: 50}, (_, i) => path.getPointAtLength(path.getTotalLength() * i / 50).matrixTransform(path.getScreenCTM())));
			points.concat(boxes.map(r => ({x: r.left, y: r.top + 2}))).filter(p => boxes.some(r => inside(p, r))).length;
		}`), "%s: something runs through a block", pass)
	}
	b.click("#graph .block", "loop_step")
	assert.Contains(t, b.text("#ir .pointed"), "loop_step")

	for _, ir := range []string{"lir", "mach"} {
		b.click("#passes h3", ir)
		blocks := evaluate[[]struct {
			Label, Transfer string
			To              []int
		}](b, `(({lines, blocks}) => blocks.map(({head, end, to}) => ({label: lines[head], transfer: lines[end], to})))(explorer.scene.focus.after)`)
		require.NotEmpty(t, b.texts("#graph .edge.back"), ir)
		for i, block := range blocks {
			require.Regexp(t, fmt.Sprintf(`^b%d\b`, i), block.Label)
			for _, to := range block.To {
				require.Regexp(t, fmt.Sprintf(`^ +(jump|branch|switch) .*\bb%d\b`, to), block.Transfer)
			}
		}
	}
}

func testNotes(t *testing.T, b *browser, scan string) {
	b.open(t, scan, "func=Text.countWords")
	b.click(".stage", "lower-and-chain")
	assert.NotEmpty(t, b.texts(".establishes .chip"))
	assert.Subset(t, b.texts("#in-force .chip"), b.texts(".establishes .chip"))
	b.click(".stage.has-remarks", "classify-loops")
	b.click(".remark", "words")
	assert.Contains(t, b.text("#source .lit"), "loop(")
}

func testFiles(t *testing.T, b *browser, _ string) {
	b.open(t, readPage(t, examples+"route.hako"), "")
	assert.Len(t, b.texts("#files option"), 2)
	b.pick("heap push")
	assert.Contains(t, b.text("#files option:checked"), "heap.hako")
	b.click(".stage", "join-to-mir")
	b.click("#ir .row", "invoke @push")
	assert.Contains(t, b.text("#source .lit"), ".push(")
}

func testHostile(t *testing.T, b *browser, _ string) {
	const name = `<img src=x onerror="window.hacked=1">.hako`
	source := "function 名前(__proto__) { print('" + hostile + "' + __proto__) } // " + hostile
	b.open(t, goodPage(t, name, source+"\r\nfunction constructor() { 名前(1) }\r\nconstructor()"), "")
	assert.Equal(t, name, b.text("#file"))
	assert.Equal(t, source, b.texts("#source .text")[0])
	b.pick("名前")
	for range len(b.texts(".stage:not(.same)")) {
		require.Contains(t, b.text("#ir"), hostile, b.text("#pass"))
		b.press("j")
	}
	assert.Contains(t, b.text("#graph"), hostile)
	assert.False(t, evaluate[bool](b, `"hacked" in window || document.images.length > 0`))
}

func testViolation(t *testing.T, b *browser, _ string) {
	page, err := pageOf(t, "p.hako", twice, faultyPass(func(f *mir.Func) {
		for in := range f.Instrs() {
			if in.Op == op.Mul {
				in.Args[1] = in.Dst
			}
		}
	}))
	require.ErrorContains(t, err, "pass faulty broke an invariant")
	b.open(t, page, "")
	assert.Equal(t, "faulty", b.text("#pass"))
	assert.Equal(t, "twice", b.text("#func"))
	assert.Contains(t, b.text(".fault"), "p.hako:2")
	assert.Contains(t, b.text("#ir .added.broken"), "mul")
}

func testPanic(t *testing.T, b *browser, _ string) {
	page, err := pageOf(t, "p.hako", twice, faultyPass(func(*mir.Func) { panic(hostile) }))
	require.ErrorContains(t, err, "pass faulty panicked")
	b.open(t, page, "")
	assert.Contains(t, b.text(".fault"), "in twice: panic: "+hostile)
	assert.Contains(t, b.text("#ir"), "mul", "what went into the pass")
}

func testLarge(t *testing.T, b *browser, _ string) {
	b.open(t, goodPage(t, "p.hako", strings.Repeat("\n", 6000)+twice), "")
	b.pick("twice")
	b.press("End")
	assert.Contains(t, b.text("#source"), "function twice(")
	assert.Less(t, len(b.texts("#source .row")), 500)
	evaluate[int](b, `document.getElementById("source").scrollTop = 0`)
	b.until(`document.querySelector("#source .gutter").textContent === "1"`)
}

func testLongFunction(t *testing.T, b *browser, _ string) {
	text := "local n = env.now_ms()\n" + strings.Repeat("if n > 0 { print(n) }\n", 150) + "print(\"last\")\n"
	b.open(t, goodPage(t, "p.hako", text), "")
	b.click(".stage", "join-to-mir")
	assert.Len(t, b.texts("#graph .block"), 200)
	assert.Contains(t, b.text("#excerpt"), "200 of ")
	assert.NotContains(t, b.text("#graph"), "last")
	b.clickSource("last")
	assert.Contains(t, b.text("#graph .block.lit"), "last")
}

func testEmpty(t *testing.T, b *browser, _ string) {
	b.open(t, goodPage(t, "p.hako", ""), "stage=9999&line=9999&func=none&view=none")
	b.press("j", "End", "v", "v", "v", "]", "n")
	assert.NotEmpty(t, b.text("#func"))
}

func testOccurrences(t *testing.T, b *browser, _ string) {
	b.open(t, goodPage(t, "p.hako", twice), "pass=dce#2")
	assert.Equal(t, "dce#2", b.text("#pass"))
	assert.Subset(t, b.texts(".stage .name"), []string{"join-to-mir", "dce#1", "dce#2"})
	b.click(".stage", "dce#1")
	assert.Contains(t, evaluate[string](b, `location.hash`), "pass=dce%231")
	b.open(t, goodPage(t, "p.hako", twice), "pass=dce")
	assert.Equal(t, "dce#1", b.text("#pass"))
}

func testUnreportedChange(t *testing.T, b *browser, _ string) {
	silent := faultyPass(nil)
	silent.Run = registry.EachFunc(func(_ *registry.Context, f *mir.Func) bool {
		for in := range f.Instrs() {
			if in.Op == op.Mul {
				in.Op = op.Sub
			}
		}
		return false
	})
	page, err := pageOf(t, "p.hako", twice, silent)
	require.NoError(t, err)
	b.open(t, page, "func=twice&pass=faulty")
	assert.Contains(t, b.text("#ir .added"), "sub")
}
