package link

import (
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/hkc/hkc/internal/front/resolve"
	"github.com/hkc/hkc/internal/util/crash"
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
	var taken atomic.Int64
	work := func(own *linker) {
		for {
			start := int(taken.Add(batchSize)) - batchSize
			if start >= len(l.bodies) {
				return
			}
			for _, b := range l.bodies[start:min(start+batchSize, len(l.bodies))] {
				own.unit, own.inBox = b.unit, b.inBox
				f := own.function(b.from)
				b.into.Flags, b.into.Kids = f.Flags, f.Kids
			}
		}
	}
	var others sync.WaitGroup
	crashes := make([]error, min(runtime.GOMAXPROCS(0)-1, len(l.bodies)/batchSize))
	for i := range crashes {
		others.Go(func() {
			defer crash.Guard(&crashes[i])
			work(&linker{module: l.module, names: l.names, entry: l.entry})
		})
	}
	work(l)
	others.Wait()
	for _, err := range crashes {
		if err != nil {
			panic(err)
		}
	}
}
