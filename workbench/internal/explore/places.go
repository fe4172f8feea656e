package explore

import (
	"sort"
	"strings"

	"github.com/hkc/hkc/irdefs/source"
)

// A placeTable numbers the positions that a run mentions.
type placeTable struct {
	all        []place
	files      *source.Set
	lineStarts []source.Pos // of every file
	byPos      map[source.Pos]int
	byValue    map[place]int // since two inlined positions may stand for the same place
}

func newPlaceTable(files *source.Set) *placeTable {
	t := &placeTable{all: []place{{}}, files: files, byPos: map[source.Pos]int{source.NoPos: 0}, byValue: map[place]int{}}
	for _, f := range files.Files() {
		offset := 0
		for line := range strings.SplitSeq(f.Text, "\n") {
			t.lineStarts, offset = append(t.lineStarts, f.Pos(offset)), offset+len(line)+1
		}
	}
	return t
}

// of returns the number of a position's place. Inlined code that has no position
// of its own is at its call.
func (t *placeTable) of(pos source.Pos) int {
	if index, ok := t.byPos[pos]; ok {
		return index
	}
	at, call := pos, 0
	if in, ok := t.files.Inlined(pos); ok {
		at, call = in.Pos, t.of(in.Call)
	}
	line := sort.Search(len(t.lineStarts), func(i int) bool { return t.lineStarts[i] > at })
	p := place{line, int(at), call}
	index, ok := t.byValue[p]
	if line == 0 {
		index = call
	} else if !ok {
		index, t.all = len(t.all), append(t.all, p)
		t.byValue[p] = index
	}
	t.byPos[pos] = index
	return index
}
