// Package infer proves the types of a whole mir program.
//
// Every variable, field, global and function result is a node that holds the
// set of values which can reach it. Sets start empty, flow along edges, and
// only grow, so the result is the least solution and takes time near linear in
// the program. A function counts only once something can call it.
//
// Objects are told apart by their allocation site. A site has a node for the items
// of an array, map or cell, or one for each slot of a box. When objects from two
// sites meet in one variable, their nodes are shared from then on; closures that meet
// share their parameters and results likewise. A container or closure that goes
// where the analysis cannot follow meets the node [anything], and so may hold, or be
// called with, any value. An access whose receiver may be of many classes reaches
// every field or method of that name.
//
// [Types] analyses each function once, for all its callers. [Versions] analyses it once
// for each kind of caller, to find the functions that are worth cloning.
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
	s := solve(m, nil)
	return func(f *mir.Func, v op.Value) op.Type { return s.proven(f, v).Type }
}

// Closures returns a function that gives the one function whose closures a variable of m
// can hold, or nil if there may be several.
func Closures(m *mir.Module) func(*mir.Func, op.Value) *mir.Func {
	s := solve(m, nil)
	return func(f *mir.Func, v op.Value) *mir.Func {
		if body := s.onlyClosure(s.proven(f, v)); body != nil {
			return body.Func
		}
		return nil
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
	classes classSet // of the instances and variants in the set
	items   node     // of the containers in the set, or 0 if it has none
	slots   node     // the first of the site that made the objects of Class, or 0 for any site
	closure int32    // the ID of the version that one closure in the set runs, or anyClosure
	mixed   bool     // whether there are closures of other versions too
}

const (
	containers = op.Arrays | op.Maps | op.Cells
	anyClosure = -1
)

// unknown returns the fact for values of which only the type is known.
func unknown(t op.Type) fact {
	f := fact{Type: t}
	if t.May(containers) {
		f.items = anything
	}
	if t.May(op.Funcs) {
		f.closure, f.mixed = anyClosure, true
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
	f  *version
	in *op.Instr
}

type solver struct {
	m       *mir.Module
	nodes   []state
	edges   []edge
	sites   []site
	changed []node
	pending []*version // reached, and not yet read
	shared  map[[2]node]bool

	versions []*version // by ID less one
	general  []*version // by function: the version for all callers that have none of their own
	cloning  *cloning   // nil if those are the only versions
	globals  node
	early    []mir.EarlyStore
	raised   node // the instances and enum values that a catch may get
	objects
	callees
	closures
}

// A version is a function as some of its callers use it.
type version struct {
	*mir.Func
	id     int32
	result node // variable v is at +v

	signature node     // once a closure of it is made; see [closures]
	parent    *version // the caller for which it was made
	callees   map[*op.Instr]*version
}

func solve(m *mir.Module, cloning *cloning) *solver {
	vars := 0
	for _, f := range m.Funcs {
		vars += f.NumVars()
	}
	s := &solver{
		m:       m,
		nodes:   make([]state, 2, vars+vars/8+64),
		edges:   make([]edge, 0, vars),
		shared:  map[[2]node]bool{},
		general: make([]*version, len(m.Funcs)),
		cloning: cloning,
	}
	s.nodes[anything] = state{fact: unknown(op.Any()), limit: op.Any()}
	s.raised = s.newNodes(1)
	s.nodes[s.raised].limit = op.Type{Kinds: op.Classed}
	s.globals = s.newNodes(len(m.Globals()))
	s.early = m.EarlyStores()
	for i, early := range s.early {
		if early.Instr == nil {
			s.add(s.globals+node(i), kinds(op.Nulls))
		}
	}
	s.initObjects()
	s.initCallees()
	s.initClosures()
	s.reach(m.Lookup(m.Entry))
	for s.propagate(); cloning != nil && len(cloning.waiting) > 0; s.propagate() {
		s.chooseVersions()
	}
	return s
}

// proven returns what a variable holds in the general version of its function.
func (s *solver) proven(f *mir.Func, v op.Value) fact {
	if general := s.general[f.Index]; general != nil {
		return s.factOf(general, v)
	}
	return fact{}
}

// newNodes returns the first of n empty nodes.
func (s *solver) newNodes(n int) node {
	first := node(len(s.nodes))
	for range n {
		s.nodes = append(s.nodes, state{limit: op.Any()})
	}
	return first
}

// reach notes that the general version of f may run, and returns it.
func (s *solver) reach(f *mir.Func) *version {
	if s.general[f.Index] == nil {
		s.general[f.Index] = s.newVersion(f)
	}
	return s.general[f.Index]
}

func (s *solver) newVersion(f *mir.Func) *version {
	made := &version{Func: f, id: int32(len(s.versions) + 1), result: s.newNodes(f.NumVars())}
	for v := 1; v < f.NumVars(); v++ {
		s.nodes[made.result+node(v)].limit = f.TypeOf(op.Value(v))
	}
	s.versions, s.pending = append(s.versions, made), append(s.pending, made)
	return made
}

func (s *solver) propagate() {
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
	more = more.withClasses()
	if !more.May(containers) {
		more.items = 0
	}
	if !more.May(op.Funcs) {
		more.closure, more.mixed = 0, false
	}
	if !more.May(op.Classed) {
		more.slots = 0
	}
	closuresMeet := old.closure != 0 && more.closure != 0 && old.closure != more.closure
	st.fact = fact{
		Type: old.Union(more.Type), classes: old.classes | more.classes,
		items: cmp.Or(old.items, more.items), slots: cmp.Or(old.slots, more.slots),
		closure: cmp.Or(old.closure, more.closure), mixed: old.mixed || more.mixed || closuresMeet,
	}
	if st.Class == 0 || old.fromAnySite() || more.fromAnySite() {
		st.slots = 0
	}
	sitesMeet := more.slots != 0 && st.slots != 0 && more.slots != st.slots
	if st.fact != old && !st.queued && st.edges != 0 {
		st.queued, s.changed = true, append(s.changed, n)
	}
	if closuresMeet {
		s.share(s.signatureOf(old.closure), s.signatureOf(more.closure), 1+s.maxArity)
	}
	if sitesMeet {
		s.share(old.slots, more.slots, len(s.m.ClassOf(old.Type).Slots))
	}
	if old.items != 0 && more.items != 0 && old.items != more.items {
		s.share(old.items, more.items, 1)
	}
}

func (f fact) fromAnySite() bool { return f.slots == 0 && f.May(op.Classed) }

// share makes each of the n nodes from a on one set with its like from b on.
func (s *solver) share(a, b node, n int) {
	if pair := [2]node{min(a, b), max(a, b)}; !s.shared[pair] {
		s.shared[pair] = true
		for i := range node(n) {
			s.flow(a+i, b+i)
			s.flow(b+i, a+i)
		}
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
func (s *solver) pass(f *version, v op.Value, to node) {
	if v.IsVar() {
		s.flow(s.node(f, v), to)
	} else {
		s.add(to, s.factOf(f, v))
	}
}

func (s *solver) node(f *version, v op.Value) node {
	if v == op.None {
		return 0
	}
	return f.result + node(v)
}

func (s *solver) factOf(f *version, v op.Value) fact {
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
