package mir

import (
	"slices"

	"github.com/hkc/hkc/irdefs/op"
)

// A CallGraph describes the direct calls of a module. Its slices are indexed by
// function.
type CallGraph struct {
	Sites   [][]CallSite
	Callers []int // how many calls and methods name the function

	// Hot marks the functions that may run many times: those that a loop, a
	// recursion or a dynamic call leads to.
	Hot []bool

	// CalleesFirst lists each function after those that it calls, cycles aside.
	CalleesFirst []*Func
}

// A CallSite is one direct call.
type CallSite struct {
	Instr  *op.Instr
	Callee *Func
	InLoop bool
}

// CallGraph returns the direct calls of m.
func (m *Module) CallGraph() *CallGraph {
	n := len(m.Funcs)
	g := &CallGraph{Sites: make([][]CallSite, n), Callers: make([]int, n), Hot: make([]bool, n)}
	var hot []*Func
	for _, c := range m.Classes() {
		for _, method := range slices.Concat(c.Methods, c.Getters) {
			f := m.Lookup(method.Func)
			g.Callers[f.Index]++
			hot = append(hot, f)
		}
	}
	for _, f := range m.Funcs {
		inLoop := f.spannedByLoops()
		for _, b := range f.Blocks {
			for i := range b.Instrs {
				switch in := &b.Instrs[i]; in.Op {
				case op.Closure:
					hot = append(hot, m.Lookup(in.Name))
				case op.Call:
					site := CallSite{in, m.Lookup(in.Name), inLoop[b.ID]}
					g.Sites[f.Index] = append(g.Sites[f.Index], site)
					if g.Callers[site.Callee.Index]++; site.InLoop {
						hot = append(hot, site.Callee)
					}
				}
			}
		}
	}
	for hot = append(hot, g.order(m)...); len(hot) > 0; hot = hot[1:] {
		if f := hot[0]; !g.Hot[f.Index] {
			g.Hot[f.Index] = true
			for _, site := range g.Sites[f.Index] {
				hot = append(hot, site.Callee)
			}
		}
	}
	return g
}

// order fills in CalleesFirst, and returns a function of each cycle.
func (g *CallGraph) order(m *Module) (recursive []*Func) {
	const open, done = 1, 2
	state := make([]uint8, len(m.Funcs))
	var visit func(*Func)
	visit = func(f *Func) {
		switch state[f.Index] {
		case open:
			recursive = append(recursive, f)
		case 0:
			state[f.Index] = open
			for _, site := range g.Sites[f.Index] {
				visit(site.Callee)
			}
			state[f.Index], g.CalleesFirst = done, append(g.CalleesFirst, f)
		}
	}
	for _, f := range m.Funcs {
		visit(f)
	}
	return recursive
}

// spannedByLoops marks the blocks that lie between the two ends of a backward
// edge. That is a cheap estimate of being in a loop.
func (f *Func) spannedByLoops() []bool {
	spanned, start := make([]bool, len(f.Blocks)), len(f.Blocks)
	for _, b := range slices.Backward(f.Blocks) {
		for _, e := range b.Edges() {
			if e.To.ID <= b.ID {
				start = min(start, e.To.ID)
			}
		}
		spanned[b.ID] = start <= b.ID
	}
	return spanned
}
