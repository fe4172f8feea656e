package explore_test

// These tests check where clicks and the browser's own buttons lead.

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/registry"
)

func testRemarks(t *testing.T, b *browser, _ string) {
	const many = 700
	page, err := pageOf(t, "p.hako", "function twice(n) {\n  print(n)\n  return n * 2\n}\nprint(twice(4))\n", &registry.Pass{
		Name: "faulty", Doc: "remarks without a change", From: mir.IR, To: mir.IR,
		Run: registry.EachFunc(func(c *registry.Context, f *mir.Func) bool {
			for in := range f.Instrs() {
				if in.Op == op.Mul {
					for i := range many {
						c.Remarkf(f.Pos, "remark %d", i)
					}
					c.Remarkf(in.Pos, "the product stays")
				}
			}
			return false
		}),
	})
	require.NoError(t, err)
	b.open(t, page, "func=twice")
	b.press("h")
	b.click(".stage.same", "faulty")
	require.Equal(t, "faulty", b.text("#pass"), "a pass with remarks stays in the short list")
	b.press("k", "j")
	assert.Equal(t, "faulty", b.text("#pass"))

	assert.Equal(t, fmt.Sprintf("and %d more", many+1-len(b.texts(".remark"))), b.text("#notes .more"))
	b.click("#notes .more", "")
	assert.Len(t, b.texts(".remark"), many+1)

	b.press("k", "j")
	b.clickSource("n * 2")
	assert.Equal(t, []string{"p.hako:3the product stays"}, b.texts(".marked"))
	assert.True(t, b.visible(".marked", "#notes"))
	assert.Equal(t, "●", b.text("#source .lit .sign"))

	b.open(t, goodPage(t, "p.hako", twoCallers), "func=second")
	b.press("h")
	b.click(".stage.same.has-remarks", "inline")
	assert.Contains(t, b.text(".remark"), "second is not inlined")
}

func testGraphClicks(t *testing.T, b *browser, scan string) {
	b.open(t, scan, "line=16&pass=if-to-select&view=trail")
	b.click("#graph .block .head", "b2:")
	assert.Equal(t, "b2:", b.text("#ir .pointed .text"))
	assert.True(t, b.visible("#ir .pointed", "#ir"))

	// A click two pixels beside a dashed edge counts.
	b.clickAt(evaluate[[]float64](b, `{
		const path = document.querySelector("#graph .edge.back > path"), at = path.getPointAtLength(path.getTotalLength() / 2).matrixTransform(path.getScreenCTM());
		[at.x + 2, at.y];
	}`))
	assert.Equal(t, "b1:", b.text("#ir .pointed .text"))
	assert.Equal(t, "b1:", b.text("#graph .pointed .head"))

	// A block that an excerpt has folded away is brought back.
	b.open(t, goodPage(t, "p.hako", twoCallers), "line=3")
	b.press("End")
	require.NotContains(t, b.texts("#ir .text")[0], "func")
	b.click("#graph .block", "b0:")
	assert.Equal(t, "b0:", b.text("#ir .pointed .text"))
}

func testTheme(t *testing.T, b *browser, scan string) {
	background := func() string { return evaluate[string](b, `getComputedStyle(document.body).backgroundColor`) }
	b.open(t, scan, "")
	before := background()
	b.click("#theme", "")
	chosen := background()
	assert.NotEqual(t, before, chosen)
	b.reload()
	assert.Equal(t, chosen, background())
	evaluate[bool](b, `localStorage.clear()`)
}

func testBack(t *testing.T, b *browser, scan string) {
	view := func() string { return strings.Join(b.texts("#func, #source .lit .gutter, #pass"), " ") }
	b.open(t, scan, "")
	views := []string{view()}
	for _, act := range []func(){
		func() { b.clickSource("words += 1") },
		func() { b.press("j", "j", "j") }, // one entry
		func() { b.click("#passes h3", "mir") },
	} {
		act()
		require.NotContains(t, views, view())
		views = append(views, view())
	}
	b.reload()
	assert.Equal(t, views[3], view())
	for _, step := range []struct{ by, to int }{{-1, 2}, {-1, 1}, {-1, 0}, {1, 1}} {
		evaluate[bool](b, `new Promise(done => { addEventListener("hashchange", () => done(true), {once: true}); history.go(%d); })`, step.by)
		assert.Equal(t, views[step.to], view())
	}
}
