package explore

import (
	"slices"
	"strings"

	"github.com/hkc/hkc/irdefs"
)

// blocksOf returns the control-flow graph of a function, given its text, or nil
// if its IR is a tree. For each block it lists the lines between the block before
// and its label, the lines after its label, its group, the number of its successors,
// and how many blocks further on each of them is. Such small numbers compress well.
func blocksOf(f irdefs.Func, lines []irdefs.Line) (blocks []int) {
	graph, ok := f.(irdefs.Outliner)
	if !ok {
		return nil
	}
	next := 0
	for i, b := range graph.Outline() {
		gap := slices.IndexFunc(lines[next:], func(line irdefs.Line) bool { return strings.HasSuffix(line.Text, ":") })
		if gap < 0 || next+gap+b.Lines >= len(lines) {
			break // the outline does not fit the text
		}
		blocks, next = append(blocks, gap, b.Lines, b.Group, len(b.To)), next+gap+b.Lines+1
		for _, to := range b.To {
			blocks = append(blocks, to-i)
		}
	}
	return blocks
}
