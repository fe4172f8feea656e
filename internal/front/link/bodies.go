package link

import (
	"runtime"
	"slices"

	"github.com/hkc/hkc/internal/front/resolve"
	"github.com/hkc/hkc/internal/util/parallel"
	"github.com/hkc/hkc/irdefs/ast"
)

// A body is a function or a method that is still to be copied into its node.
type body struct {
	from, into *ast.Node
	unit       *resolve.Unit
	inBox      bool
}

// batchSize is how many bodies a goroutine takes at a time, and how many make another worth starting.
const batchSize = 64

// copyLater has a function or a method copied by [linker.copyBodies], except for its name.
func (l *linker) copyLater(from, into *ast.Node) *ast.Node {
	l.bodies = append(l.bodies, body{from, into, l.unit, l.inBox})
	return into
}

// copyBodies copies on all cores, each of which has a linker of its own.
func (l *linker) copyBodies() {
	linkers := []*linker{l}
	for range min(runtime.GOMAXPROCS(0)-1, len(l.bodies)/batchSize) {
		linkers = append(linkers, &linker{module: l.module, names: l.names, entry: l.entry})
	}
	batches := slices.Collect(slices.Chunk(l.bodies, batchSize))
	err := parallel.Do(len(linkers), len(batches), func(worker, i int) bool {
		own := linkers[worker]
		for _, b := range batches[i] {
			own.unit, own.inBox = b.unit, b.inBox
			f := own.function(b.from)
			b.into.Flags, b.into.Kids = f.Flags, f.Kids
		}
		return true
	})
	if err != nil {
		panic(err)
	}
}
