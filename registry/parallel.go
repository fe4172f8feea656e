package registry

import (
	"fmt"
	"runtime/debug"
	"slices"

	"github.com/hkc/hkc/internal/util/parallel"
	"github.com/hkc/hkc/irdefs"
)

// EachFunc calls visit with the index of each function of p, for a [Module] or
// [Lower] pass that does part of its work a function at a time. As in a pass
// made with [EachFunc], calls may run at once, their remarks keep the order of
// the functions, and a panic names its function. Visit must use the context
// that it is given.
func (c *Context) EachFunc(p irdefs.Program, visit func(c *Context, i int)) {
	panicked := c.fanOut(p, everyIndex(p), func(_ int, c *Context, i int) { visit(c, i) })
	if panicked != nil {
		panic(panicked)
	}
}

func everyIndex(p irdefs.Program) []int {
	indexes := make([]int, p.NumFuncs())
	for i := range indexes {
		indexes[i] = i
	}
	return indexes
}

// A finding is the remarks, the reports and the panic, if any, from the visit of one function.
type finding struct {
	index    int
	remarks  []Remark
	reports  []*report
	panicked *Panic
}

// fanOut visits some functions of p on c.workers goroutines, numbered
// from zero. It returns the panic of the earliest function that had one.
//
// Batches come from both ends in turn. A long main function tends to stand first or last, and
// the other workers would have nothing to do if it were started last.
func (c *Context) fanOut(p irdefs.Program, indexes []int, visit func(worker int, c *Context, i int)) *Panic {
	n := len(indexes)
	workers := max(min(c.workers, n), 1)
	batch := max(n/(32*workers), 1)
	if workers == 1 {
		batch = max(n, 1)
	}
	batches := (n + batch - 1) / batch
	findings := make([][]finding, workers)
	// Each visit is protected, so no job panics.
	_ = parallel.Do(workers, batches, func(worker, turn int) bool {
		own := &Context{options: c.options, index: c.index, wantRemarks: c.wantRemarks}
		start := turn / 2 * batch
		if turn%2 == 1 {
			start = (batches - 1 - turn/2) * batch
		}
		for _, i := range indexes[start:min(start+batch, n)] {
			panicked := protect(func() { visit(worker, own, i) })
			if panicked != nil || len(own.remarks) > 0 || len(own.reports) > 0 {
				findings[worker] = append(findings[worker], finding{i, own.remarks, own.reports, panicked})
				own.remarks, own.reports = nil, nil
			}
		}
		return true
	})

	all := slices.Concat(findings...)
	slices.SortFunc(all, func(a, b finding) int { return a.index - b.index })
	for _, f := range all {
		if f.panicked != nil {
			return f.panicked.in(p, f.index)
		}
		c.remarks, c.reports = append(c.remarks, f.remarks...), append(c.reports, f.reports...)
	}
	return nil
}

// in names the function in which the panic arose.
func (p *Panic) in(program irdefs.Program, index int) *Panic {
	protect(func() { p.Func = program.Func(index).FuncName() }) // the pass may have left it malformed
	return p
}

// protect calls f, and returns its panic if it has one.
func protect(f func()) (panicked *Panic) {
	defer func() {
		switch value := recover().(type) {
		case nil:
		case *Panic:
			panicked = value
		default:
			panicked = &Panic{Message: fmt.Sprint(value), Stack: string(debug.Stack())}
		}
	}()
	f()
	return nil
}
