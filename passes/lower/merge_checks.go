package lower

import (
	"github.com/hkc/hkc/irdefs/cfg"
	"github.com/hkc/hkc/irdefs/lir"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/registry"
)

// MergeChecks numbers values along the dominator tree. It reuses the result of an equal
// operation, or of an equal load with no store between, and replaces what an earlier
// check or branch has proven with a constant.
//
//	%3:bool = same %x.1, tag.int        %3:bool = same %x.1, tag.int
//	check %3 else ...                   check %3 else ...
//	%4:bool = same %x.1, tag.int   =>   check true else ...
//	check %4 else ...
var MergeChecks = &registry.Pass{
	Name: "merge-checks",
	Doc:  "reuse equal operations and loads, and what earlier checks and branches have proven",
	From: lir.IR,
	To:   lir.IR,
	Run:  registry.EachFunc(mergeChecks),
}

// An expression is what an instruction computes.
type expression struct {
	code    lir.Code
	field   lir.Field
	class   lir.Class
	_       uint8 // so that the whole key is hashed as plain memory
	args    [3]lir.Value
	version int32 // of the field
}

// A fact is a value that is known in the blocks that one block dominates.
type fact struct {
	value lir.Value
	block int32
}

// versions names, for each field, the last write or join that may have changed it.
type versions [lir.NumFields]int32

func (v *versions) renew(fields lir.Fields, name int32) {
	for field := 0; fields != 0; field, fields = field+1, fields>>1 {
		if fields&1 != 0 {
			v[field] = name
		}
	}
}

type merger struct {
	*lir.Func
	graph   *cfg.Graph
	block   int32
	seen    map[expression]fact
	proven  []fact       // by variable: the constant that it is
	tests   []expression // by variable, for comparisons
	renamed op.Renaming
	changed bool
}

func mergeChecks(_ *registry.Context, f *lir.Func) bool {
	m := &merger{
		Func: f, graph: f.Graph(), seen: make(map[expression]fact, f.Size()/2),
		proven: make([]fact, f.NumVars()), tests: make([]expression, f.NumVars()), renamed: make(op.Renaming, f.NumVars()),
	}
	starts, first := m.memoryAtStarts()
	// In preorder, a fact that doesn't hold in this block holds in no later one.
	for _, m.block = range m.graph.Preorder() {
		b, memory := f.Blocks[m.block], &starts[m.block]
		if preds := m.graph.Preds(b.ID); len(preds) == 1 && f.Blocks[preds[0]].End().Op == lir.Branch {
			from := f.Blocks[preds[0]]
			m.prove(from.End().Args[0], from.Edges[0].To == b)
		}
		place := first[b.ID]
		b.Filter(func(in *lir.Instr) bool {
			place++
			return m.instr(in, memory, place)
		})
		for way, e := range b.Edges {
			if m.substitute(e.Args); b.End().Op == lir.Branch {
				m.pass(e.Args, b.End().Args[0], way == 0)
			}
		}
	}
	return m.changed
}

// memoryAtStarts returns the versions at the start of each block, and the number of
// each block's start, after which come those of its instructions.
func (m *merger) memoryAtStarts() (starts []versions, first []int32) {
	starts, first = make([]versions, len(m.Blocks)), make([]int32, len(m.Blocks))
	ends, loops := make([]versions, len(m.Blocks)), m.graph.Loops()
	writes, place := m.LoopWrites(loops), int32(0)
	for id, b := range m.Blocks {
		place++
		first[id] = place
		for i, p := range m.graph.Preds(id) {
			switch {
			case i == 0:
				starts[id] = ends[p]
			case int(p) < id:
				for field, version := range ends[p] {
					if starts[id][field] != version {
						starts[id][field] = place
					}
				}
			case m.graph.Dominates(id, int(p)):
				starts[id].renew(writes[loops[id]], place)
			default:
				starts[id].renew(1<<lir.NumFields-1, place)
			}
		}
		ends[id] = starts[id]
		for i := range b.Instrs {
			place++
			ends[id].renew(b.Instrs[i].Writes(), place)
		}
	}
	return starts, first
}

func (m *merger) holds(f fact) bool {
	return f.value != lir.None && m.graph.Dominates(int(f.block), int(m.block))
}

func (m *merger) substitute(values []lir.Value) {
	for i, old := range values {
		if old.IsVar() {
			v := m.renamed.Of(old)
			if v.IsVar() && m.holds(m.proven[v]) {
				v = m.proven[v].value
			}
			values[i], m.changed = v, m.changed || v != old
		}
	}
}

// pass puts the truth of a branch's condition in its place among the arguments of an edge.
func (m *merger) pass(args []lir.Value, condition lir.Value, truth bool) {
	for i, v := range args {
		if v == condition && v.IsVar() {
			args[i], m.changed = lir.BoolValue(truth), true
		}
	}
}

// prove notes what follows from a condition from here on.
func (m *merger) prove(condition lir.Value, truth bool) {
	if !condition.IsVar() {
		return
	}
	m.proven[condition] = fact{lir.BoolValue(truth), m.block}
	test := m.tests[condition]
	opposite := test
	if opposite.code = lir.Describe(test.code).Opposite; opposite.code != lir.Copy && !m.holds(m.seen[opposite]) {
		m.seen[opposite] = fact{lir.BoolValue(!truth), m.block}
	}
	if !truth {
		test = opposite
	}
	// A word stays in its register, which is cheaper to pass on than most constants.
	if test.code == lir.Same && test.args[0].IsVar() && test.args[1].IsConst() {
		m.proven[test.args[0]] = fact{test.args[1], m.block}
	}
}

// instr reports whether an instruction stays.
func (m *merger) instr(in *lir.Instr, memory *versions, place int32) bool {
	m.substitute(in.Args)
	memory.renew(in.Writes(), place)
	e := expression{code: in.Op, field: in.Field}
	switch {
	case in.Op == lir.Check:
		m.prove(in.Args[0], true)
	case in.Op == lir.Store:
		e.code, e.class, e.args, e.version = lir.Load, m.ClassOf(in.Args[2]), [3]lir.Value{in.Args[0], in.Args[1]}, place
		m.seen[e] = fact{in.Args[2], m.block}
	case in.Dst != lir.None && !in.Is(lir.Needed|lir.Allocates):
		copy(e.args[:], in.Args)
		if e.class = m.ClassOf(in.Dst); in.Op == lir.Load {
			e.version = memory[in.Field]
		}
		value, known := m.Fold(in.Op, in.Args)
		if !known {
			earlier := m.seen[e]
			value, known = earlier.value, m.holds(earlier)
		}
		if known {
			m.renamed[in.Dst], m.changed = value, true
			return false
		}
		m.seen[e], m.tests[in.Dst] = fact{in.Dst, m.block}, e
	}
	return true
}
