package explore

import (
	"strings"

	"github.com/hkc/hkc/irdefs"
)

// blocksOf returns the control-flow graph of a function, given its text, or nil
// if its IR is a tree.
func blocksOf(f irdefs.Func, lines []irdefs.Line) (blocks []block) {
	graph, ok := f.(irdefs.Outliner)
	if !ok {
		return nil
	}
	outline := graph.Outline()
	for i, line := range lines {
		if len(blocks) < len(outline) && strings.HasSuffix(line.Text, ":") {
			b := outline[len(blocks)]
			blocks = append(blocks, block{Head: i, End: i + b.Lines, To: append([]int{}, b.To...), Fragment: b.Group})
		}
	}
	return blocks
}
