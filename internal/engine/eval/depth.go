package eval

import (
	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/ast"
)

// A program may nest rt.MaxDepth calls of any height. So the evaluator moves to a
// new stack every so often, and bounds the memory of them all.
const (
	nestingPerStack = 4096
	maxNesting      = 12 * rt.MaxDepth
)

func (f *frame) evalOnNewStack(n *ast.Node) rt.Value {
	if f.nesting > maxNesting {
		panic(rt.StackOverflow())
	}
	return rt.OnNewStack(func() rt.Value { return f.form(n) })
}
