// Package infer proves the types of a whole mir program.
//
// Every variable, field, global and function result is a node that holds the
// set of values which can reach it. Sets start empty, flow along edges, and
// only grow, so the result is the least solution and takes time near linear in
// the program. A function counts only once something can call it.
//
// Fields are told apart by class and name. Arrays, maps and cells are told
// apart by where they were made: each such place has a node for the items, and
// when containers from two places meet in one variable, their items are shared
// from then on. A container or closure that goes where the analysis cannot
// follow meets the node [anything], and so may hold, or be called with, any
// value. A call whose receiver may be of several classes feeds every method of
// that name and arity.
package infer

import (
	"cmp"

	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/op"
)

// Types returns a function that gives the proven type of each variable of m. It
// is never wider than what m already states.
func Types(m *mir.Module) func(*mir.Func, op.Value) op.Type {
	s := newSolver(m)
	s.reach(m.Lookup(m.Entry))
	s.solve()
	return func(f *mir.Func, v op.Value) op.Type {
		if base := s.bases[f.Index]; base != 0 {
			return s.nodes[base+node(v)].Type
		}
		return op.Type{}
	}
}

// Narrow gives each variable of m its proven type, and returns the functions that changed.
func Narrow(m *mir.Module) (touched []irdefs.Func) {
	typeOf := Types(m)
	for _, f := range m.Funcs {
		changed := false
		narrow := func(values ...op.Value) {
			for _, v := range values {
				changed = v != op.None && f.Narrow(v, typeOf(f, v)) || changed
			}
		}
		narrow(f.Params...)
		for _, b := range f.Blocks {
			narrow(b.Phis...)
			for i := range b.Instrs {
				narrow(b.Instrs[i].Dst)
			}
		}
		if changed {
			touched = append(touched, f)
		}
	}
	return touched
}

type node int32

// anything is the node for what the analysis cannot follow. It holds every value.
const anything node = 1

// A fact is a set of values.
type fact struct {
	op.Type
	items   node  // of the containers in the set, or 0 if it has none
	closure int32 // 1 + the function of the closures in the set, or manyClosures
}

const (
	containers   = op.Arrays | op.Maps | op.Cells
	manyClosures = -1
)

// unknown returns the fact for values of which only the type is known.
func unknown(t op.Type) fact {
	f := fact{Type: t}
	if t.May(containers) {
		f.items = anything
	}
	if t.May(op.Funcs) {
		f.closure = manyClosures
	}
	return f
}

func kinds(k op.Kinds) fact { return unknown(op.Type{Kinds: k}) }

type state struct {
	fact
	limit  op.Type // what the program already states
	edges  int32   // 1 + the first of a list in solver.edges
	queued bool
}

// An edge leads to a node, or if negative to the site ^to.
type edge struct {
	to   node
	next int32
}

// A site is an instruction whose meaning depends on its operands' facts.
type site struct {
	f  *mir.Func
	in *op.Instr
}

type solver struct {
	m       *mir.Module
	nodes   []state
	edges   []edge
	sites   []site
	changed []node
	pending []*mir.Func // reached, and not yet read
	shared  map[[2]node]bool

	bases   []node // by function: the node of its result; variable v is at +v
	globals node
	raised  node // the instances and enum values that a catch may get
	objects
	callees
}

func newSolver(m *mir.Module) *solver {
	vars := 0
	for _, f := range m.Funcs {
		vars += f.NumVars()
	}
	s := &solver{
		m:      m,
		nodes:  make([]state, 2, vars+vars/8+64),
		edges:  make([]edge, 0, vars),
		shared: map[[2]node]bool{},
		bases:  make([]node, len(m.Funcs)),
	}
	s.nodes[anything] = state{fact: unknown(op.Any()), limit: op.Any()}
	s.raised = s.newNodes(1)
	s.nodes[s.raised].limit = op.Type{Kinds: op.Classed}
	s.globals = s.newNodes(len(m.Globals()))
	for i, early := range m.EarlyStores() {
		if early == nil {
			s.add(s.globals+node(i), kinds(op.Nulls))
		}
	}
	s.initObjects()
	s.initCallees()
	return s
}

// newNodes returns the first of n empty nodes.
func (s *solver) newNodes(n int) node {
	first := node(len(s.nodes))
	for range n {
		s.nodes = append(s.nodes, state{limit: op.Any()})
	}
	return first
}

// reach notes that f may run, and returns the node of its result.
func (s *solver) reach(f *mir.Func) node {
	if s.bases[f.Index] == 0 {
		base := s.newNodes(f.NumVars())
		for v := 1; v < f.NumVars(); v++ {
			s.nodes[base+node(v)].limit = f.TypeOf(op.Value(v))
		}
		s.bases[f.Index], s.pending = base, append(s.pending, f)
	}
	return s.bases[f.Index]
}

func (s *solver) solve() {
	for len(s.pending)+len(s.changed) > 0 {
		for i := 0; i < len(s.pending); i++ {
			s.read(s.pending[i])
		}
		s.pending = s.pending[:0]
		for i := 0; i < len(s.changed); i++ {
			s.spread(s.changed[i])
		}
		s.changed = s.changed[:0]
	}
}

func (s *solver) spread(n node) {
	s.nodes[n].queued = false
	for at := s.nodes[n].edges; at != 0; at = s.edges[at-1].next {
		if to := s.edges[at-1].to; to >= 0 {
			s.add(to, s.nodes[n].fact)
		} else {
			s.evaluate(s.sites[^to])
		}
	}
}

// add lets more values reach a node. Node 0 takes results that nothing wants.
func (s *solver) add(n node, more fact) {
	st := &s.nodes[n]
	old := st.fact
	more.Type = more.Intersect(st.limit)
	if !more.May(containers) {
		more.items = 0
	}
	if !more.May(op.Funcs) {
		more.closure = 0
	}
	st.fact = fact{old.Union(more.Type), cmp.Or(old.items, more.items), cmp.Or(old.closure, more.closure)}
	closuresMeet := more.closure != 0 && more.closure != st.closure
	if closuresMeet {
		st.closure = manyClosures
	}
	if st.fact != old && !st.queued && st.edges != 0 {
		st.queued, s.changed = true, append(s.changed, n)
	}
	if closuresMeet {
		s.loseClosure(old.closure)
		s.loseClosure(more.closure)
	}
	if old.items != 0 && more.items != 0 && old.items != more.items {
		s.share(old.items, more.items)
	}
}

// share makes two containers' items one set.
func (s *solver) share(a, b node) {
	if pair := [2]node{min(a, b), max(a, b)}; !s.shared[pair] {
		s.shared[pair] = true
		s.flow(a, b)
		s.flow(b, a)
	}
}

func (s *solver) connect(from, to node) {
	s.edges = append(s.edges, edge{to, s.nodes[from].edges})
	s.nodes[from].edges = int32(len(s.edges))
}

// flow lets all that ever reaches one node reach another.
func (s *solver) flow(from, to node) {
	if to != 0 {
		s.connect(from, to)
		s.add(to, s.nodes[from].fact)
	}
}

// pass lets all that an operand can hold reach a node.
func (s *solver) pass(f *mir.Func, v op.Value, to node) {
	if v.IsVar() {
		s.flow(s.node(f, v), to)
	} else {
		s.add(to, s.factOf(f, v))
	}
}

func (s *solver) node(f *mir.Func, v op.Value) node {
	if v == op.None {
		return 0
	}
	return s.bases[f.Index] + node(v)
}

func (s *solver) factOf(f *mir.Func, v op.Value) fact {
	if v.IsVar() {
		return s.nodes[s.node(f, v)].fact
	}
	return fact{Type: f.TypeOf(v)}
}

// watch evaluates an instruction now, and again when one of the operands grows.
func (s *solver) watch(at site, operands []op.Value) {
	s.sites = append(s.sites, at)
	for _, v := range operands {
		if v.IsVar() {
			s.connect(s.node(at.f, v), ^node(len(s.sites)-1))
		}
	}
	s.evaluate(at)
}
