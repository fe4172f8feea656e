package mir

import (
	"github.com/hkc/hkc/irdefs/cfg"
	"github.com/hkc/hkc/irdefs/op"
)

// A Dataflow is a problem with one fact of type F for each value, such as its range. The
// solver starts from the best case, and follows def-use lists until no fact grows. For facts
// that differ from block to block, use [cfg.Dataflow].
type Dataflow[F comparable] struct {
	// Input returns the fact about a parameter or a constant.
	Input func(op.Value) F

	// Transfer returns the fact about an instruction's result, given those about its
	// operands. It must be monotone.
	Transfer func(in *op.Instr, args []F) F

	// Join merges the inputs of a PHI.
	Join func(a, b F) F

	// Widen is needed if facts can grow without end. For a PHI at the head of a loop, it gets
	// the old fact and the grown one, and must reach a limit in a few steps.
	Widen func(old, grown F) F
}

// Solve returns a function that gives the fact about any value of f.
func (d Dataflow[F]) Solve(f *Func) func(op.Value) F {
	facts, known := make([]F, f.NumVars()), make([]bool, f.NumVars())
	factOf := func(v op.Value) F {
		if v.IsVar() {
			return facts[v]
		}
		return d.Input(v)
	}
	for _, v := range f.Params {
		facts[v] = d.Input(v)
	}
	uses, work := f.Uses(), &cfg.Worklist{}
	for id := range f.Blocks {
		work.Add(id)
	}
	// set records a fact. The uses in the block being visited, if it is given, are still to come.
	set := func(v op.Value, fact F, visiting *Block) {
		if known[v] && fact == facts[v] {
			return
		}
		facts[v], known[v] = fact, true
		for _, use := range uses.Of(v) {
			if use.Block != visiting {
				work.Add(use.Block.ID)
			}
		}
	}
	var args []F
	for id := range work.All {
		b := f.Blocks[id]
		for i := range b.Instrs {
			if in := &b.Instrs[i]; in.Dst != op.None {
				args = args[:0]
				for _, v := range in.Args {
					args = append(args, factOf(v))
				}
				set(in.Dst, d.Transfer(in, args), b)
			}
		}
		for _, e := range b.Edges() {
			for i, phi := range e.To.Phis {
				fact := factOf(e.Args[i])
				if known[phi] {
					if fact = d.Join(facts[phi], fact); fact != facts[phi] && d.Widen != nil && e.To.ID <= id {
						fact = d.Widen(facts[phi], fact)
					}
				}
				set(phi, fact, nil)
			}
		}
	}
	return factOf
}
