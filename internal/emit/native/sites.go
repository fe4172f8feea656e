package native

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/hkc/hkc/internal/emit/native/support"
	"github.com/hkc/hkc/internal/engine/image"
	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/irdefs/source"
)

// noSite is for Go code that is no frame of the program.
const noSite = 0

// directive returns the line that tells Go which site the next line is.
func directive(site int) string {
	if site == noSite { // which then holds for all lines up to the next directive
		return "//line main.go:1\n"
	}
	return fmt.Sprintf("//line %s:%d\n", support.SiteFile, site+1)
}

// interned numbers the distinct values of T. The zero T is number 0.
type interned[T comparable] struct {
	list   []T
	number map[T]int32
}

func (t *interned[T]) add(x T) int32 {
	if t.list == nil {
		t.list = make([]T, 1)
		t.number = map[T]int32{t.list[0]: 0}
	}
	n, ok := t.number[x]
	if !ok {
		n = int32(len(t.list))
		t.list, t.number[x] = append(t.list, x), n
	}
	return n
}

// all yields the values but the zero one, with their numbers.
func (t *interned[T]) all(yield func(int, T) bool) {
	for i := 1; i < len(t.list) && yield(i, t.list[i]); i++ {
	}
}

// siteTable collects what an executable needs to report an error.
type siteTable struct {
	locate  rt.Locator
	placeOf map[int32]int32

	sites  interned[support.Site]
	places interned[support.Place]
	texts  interned[string]
}

func newSiteTable(files *source.Set) siteTable {
	return siteTable{locate: image.Locator(files), placeOf: map[int32]int32{0: 0}}
}

// site returns the number of the site at which f is when it runs the code at pos.
func (t *siteTable) site(f *op.Func, pos source.Pos) int {
	var site int32
	for _, frame := range slices.Backward(image.Frames(nil, f, pos)) {
		site = t.sites.add(support.Site{Func: t.texts.add(frame.Func), Hidden: frame.Hidden, Place: t.place(frame.Pos), Caller: site})
	}
	return int(site)
}

func (t *siteTable) place(pos int32) int32 {
	if _, ok := t.placeOf[pos]; !ok {
		at := t.locate(pos)
		// Kept apart, both lines of a snippet are mostly shared with other places.
		caret := strings.LastIndexByte(strings.TrimSuffix(at.Snippet, "\n"), '\n') + 1
		t.placeOf[pos] = t.places.add(support.Place{
			File: t.texts.add(at.File), Line: int32(at.Line), Column: int32(at.Column),
			Source: t.texts.add(at.Snippet[:caret]), Caret: t.texts.add(at.Snippet[caret:]),
		})
	}
	return t.placeOf[pos]
}

// write writes the tables as fields of a support.Program.
func (t *siteTable) write(out *bytes.Buffer) {
	out.WriteString("\tSites: []support.Site{\n")
	for _, s := range t.sites.list {
		fmt.Fprintf(out, "\t\t{%d, %t, %d, %d},\n", s.Func, s.Hidden, s.Place, s.Caller)
	}
	out.WriteString("\t},\n\tPlaces: []support.Place{\n")
	for _, p := range t.places.list {
		fmt.Fprintf(out, "\t\t{%d, %d, %d, %d, %d},\n", p.File, p.Line, p.Column, p.Source, p.Caret)
	}
	out.WriteString("\t},\n\tTexts: []string{\n")
	for _, text := range t.texts.list {
		fmt.Fprintf(out, "\t\t%q,\n", text)
	}
	out.WriteString("\t},\n")
}
