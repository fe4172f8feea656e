package explore_test

// These tests check that the page can be read in a window of 1440 by 900.

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func testSideBySide(t *testing.T, b *browser, scan string) {
	b.open(t, scan, "func=Text.countWords&view=split")
	for _, pass := range []string{"allocate-registers", "mir-to-lir", "join-to-mir", "convert-continuations", "flatten-exprs"} {
		b.click(".stage", pass)
		assert.Empty(t, b.overflowing("#ir .text", ".row"), pass)
		assert.True(t, evaluate[bool](b, `{
			const { rows } = explorer.ir, { before, after } = explorer.scene.focus;
			const all = (side, version) => rows.filter(row => row[side]).map(row => row[side].index).join() === [...version.lines.keys()].join();
			all("left", before) && all("right", after);
		}`), "%s: each side has all its lines, in order", pass)
		if pass == "allocate-registers" {
			assert.NotEmpty(t, b.texts("#ir br"), "long lines are wrapped")
			continue
		}
		level := 0
		for _, row := range evaluate[[][]string](b, `Array.from(document.querySelectorAll("#ir .sheet > .row"), row => Array.from(row.querySelectorAll(".gutter"), e => e.textContent))`) {
			if len(row) == 2 && row[0] != "" && row[1] != "" {
				assert.Equal(t, row[0], row[1], pass)
				level++
			}
		}
		assert.Greater(t, level, 5, pass)
	}

	b.click("#views button", "Diff")
	assert.Regexp(t, `(?s)\(return words.*\n *ret %words`, b.text("#ir .text"), "the diff of a lowering has both IRs")
	assert.Contains(t, b.text("#ir .superseded"), "(return words")
}

func testLongNames(t *testing.T, b *browser, _ string) {
	name := strings.Repeat("aVeryLongName", 7)
	folder := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.Mkdir(folder, 0o777))
	b.open(t, goodPage(t, filepath.Join(folder, name+".hako"), fmt.Sprintf("function %s(n) { print(n) }\n%[1]s(1)", name)), "pass=join-to-mir&func="+name)
	assert.Equal(t, name+".hako", b.text("#file"))
	b.press("f")
	for selector, container := range map[string]string{
		"#func": "#pick", "#keys": "body", "#file": "h2", "#graph-name": "h2", "#doc": "h2", ".stage .name": ".stage", ".choice > *": "#choices",
	} {
		assert.Empty(t, b.overflowing(selector, container), selector)
	}
}

func testSidewaysScroll(t *testing.T, b *browser, _ string) {
	b.open(t, goodPage(t, "p.hako", twice+"// "+strings.Repeat("wide ", 50)), "")
	require.Positive(t, evaluate[float64](b, `explorer.source.box.scrollLeft = 300, explorer.source.box.scrollLeft`))
	b.press("j")
	assert.Positive(t, evaluate[float64](b, `explorer.source.box.scrollLeft`))
	b.pick("twice")
	assert.Zero(t, evaluate[float64](b, `explorer.source.box.scrollLeft`))
}

func testJapanese(t *testing.T, b *browser, _ string) {
	b.open(t, readPage(t, "testdata/japanese.hako"), "line=5&pass=join-to-mir")
	assert.Contains(t, b.text("#graph"), "こ")
	assert.Empty(t, b.overflowing("#ir .text", ".row"))
	assert.Empty(t, evaluate[[]string](b, "%s", textOutsideBlocks))
}

const textOutsideBlocks = `Array.from(document.querySelectorAll("#graph .block text"))
	.filter(e => e.getBoundingClientRect().right > e.parentNode.querySelector(".frame").getBoundingClientRect().right).map(e => e.textContent)`

// faintText lists the text whose contrast with its background is below the 4.5 to 1 of WCAG.
const faintText = `{
	const luminance = colour => colour.match(/[\d.]+/g).slice(0, 3).map(c => c / 255).map(c => c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4)
		.reduce((sum, c, i) => sum + c * [0.2126, 0.7152, 0.0722][i], 0.05);
	const background = e => (colour => colour.startsWith("rgba") ? background(e.parentElement) : colour)(getComputedStyle(e).backgroundColor);
	const faint = Array.from(document.querySelectorAll(":is(header, main) :not(svg *)")).flatMap(e => {
		if (!e.checkVisibility() || !Array.from(e.childNodes).some(node => node.nodeValue?.trim())) return [];
		const [a, b] = [getComputedStyle(e).color, background(e)].map(luminance), ratio = Math.max(a / b, b / a);
		return ratio < 4.5 ? [e.parentElement.className + " > " + e.className + ": " + ratio.toFixed(1)] : [];
	});
	[...new Set(faint)];
}`

func testContrast(t *testing.T, b *browser, scan string) {
	b.open(t, scan, "line=7")
	for range 2 {
		b.press("t")
		for _, pass := range []string{"classify-loops", "if-to-select", "mir-to-lir", "allocate-registers"} {
			b.click(".stage", pass)
			assert.Empty(t, evaluate[[]string](b, "%s", faintText), "%s, %s", pass, evaluate[string](b, `document.documentElement.dataset.theme`))
		}
	}
	evaluate[bool](b, `localStorage.clear()`)
}
