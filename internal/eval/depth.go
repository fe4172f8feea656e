package eval

import (
	"github.com/hkc/hkc/internal/rt"
	"github.com/hkc/hkc/irdefs/ast"
)

// Go ends the process when one goroutine's stack outgrows its limit, and a
// program may nest rt.MaxDepth calls of any height. So the evaluator moves to a
// fresh goroutine every so often, and bounds the memory of them all.
const (
	nestingPerStack = 4096
	maxNesting      = 12 * rt.MaxDepth
)

func (f *frame) evalOnNewStack(n *ast.Node) (v rt.Value) {
	if f.nesting > maxNesting {
		panic(rt.StackOverflow())
	}
	panicked := make(chan any)
	go func() {
		defer func() { panicked <- recover() }()
		v = f.form(n)
	}()
	if failure := <-panicked; failure != nil {
		panic(failure)
	}
	return v
}
