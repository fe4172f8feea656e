package explore_test

import (
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hkc/hkc/workbench"
)

func TestPageIsSelfContainedAndHoldsNoUserText(t *testing.T) {
	page := goodPage(t, "<b>.hako", "print('"+hostile+"')")
	assert.NotContains(t, page, "onerror")
	assert.NotContains(t, page, "<b>.hako")
	assert.NotRegexp(t, `\b(src|href)=|url\(|@import`, page)
	assert.Equal(t, 2, strings.Count(page, "</script>"))
}

// storedLines counts the lines of IR that a page holds as text, and those that it can show.
func storedLines(t *testing.T, page string) (stored, shown int) {
	_, data, _ := strings.Cut(page, `id="record">`)
	data, _, _ = strings.Cut(data, "<")
	text, err := gzip.NewReader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(data)))
	require.NoError(t, err)
	for decoder := json.NewDecoder(text); decoder.More(); {
		var f struct {
			Versions []struct {
				Runs  []int
				Lines []string
			}
		}
		require.NoError(t, decoder.Decode(&f))
		for _, version := range f.Versions {
			stored += len(version.Lines)
			for i := 1; i < len(version.Runs); i += 2 {
				shown += version.Runs[i]
			}
		}
	}
	return stored, shown
}

func TestOnlyChangedLinesAreStored(t *testing.T) {
	stored, shown := storedLines(t, readPage(t, examples+"calculator.hako"))
	assert.Positive(t, stored)
	assert.Less(t, 2*stored, shown)
}

// manyFunctions returns a program with n functions that call each other.
func manyFunctions(n int) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, "function f%d(s) {\n  for i in 0..s.length() { if s.charAt(i) == \"%d\" { return f%d(s.substring(i + 1)) } }\n  return s\n}\n", i, i, (i+1)%n)
	}
	return text.String() + "function main(args) { print(f0(args.join(\" \"))) }\n"
}

func BenchmarkPage(b *testing.B) {
	for _, n := range []int{10, 100, 1000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				page, err := pageFor(b, workbench.Choice{Continue: true}, "p.hako", manyFunctions(n))
				require.NoError(b, err)
				b.ReportMetric(float64(len(page)), "page-bytes")
			}
		})
	}
}
