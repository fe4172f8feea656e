package rt

import (
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unsafe"
	"weak"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestIntegersAreWrittenAsGoWritesThem(t *testing.T) {
	r, edges := NewRuntime(nil), []int64{math.MinInt64, math.MaxInt64}
	for power := int64(1); power > 0; power *= 2 {
		edges = append(edges, power)
	}
	for _, power := range powersOfTen[:19] {
		edges = append(edges, int64(power))
	}
	for _, edge := range edges {
		for _, n := range []int64{edge - 1, edge, -edge, 1 - edge} {
			text := strconv.FormatInt(n, 10)
			require.Equal(t, text+","+text, r.Concat(String(""), Int(n), String(","), Int(n)).Str())
		}
	}
}

func TestStringsSortAsGoSortsThem(t *testing.T) {
	r, random := NewRuntime(nil), rand.New(rand.NewPCG(3, 3))
	for round := range 300 {
		texts, items := make([]string, random.IntN(2+round)), NewArray()
		for i := range texts {
			texts[i] = strings.Repeat("a", round%150)
			for range random.IntN(18) {
				texts[i] += []string{"\x00", "a", "\xff", "b"}[random.IntN(1+round%4)]
			}
			items.Push(String(texts[i]))
		}
		r.Sort(items)
		slices.Sort(texts)
		for i, text := range texts {
			require.Equal(t, text, items.Get(int64(i)).Str())
		}
	}
}

func TestShortPiecesLetALongStringDie(t *testing.T) {
	r, page := NewRuntime(nil), strings.Repeat("0123456789", 10_000)
	ref := weak.Make(unsafe.StringData(page))
	kept := []Value{r.Cut(String(page), 3, 11), r.Cut(String(page), 5, 6), r.Cut(String(page), 7, 7), r.Cut(String(page), 0, 100), String(page).CharAt(9)}
	runtime.GC()
	assert.Nil(t, ref.Value())
	for i, want := range []string{"34567890", "5", "", strings.Repeat("0123456789", 10), "9"} {
		assert.Equal(t, want, kept[i].Str())
	}
}

func TestALongStringThatIsCutThroughoutIsNotCopied(t *testing.T) {
	r, page := NewRuntime(nil), String(strings.Repeat("word ", 20_000))
	copies := 0
	for at := int64(0); at < page.StrLen(); at += 5 {
		if r.Cut(page, at, at+4) != page.Substring(at, at+4) {
			copies++
		}
	}
	assert.Less(t, copies, 200)
}
