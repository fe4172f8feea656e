package mir

import "github.com/hkc/hkc/irdefs/op"

// A Use is one place that reads a variable.
type Use struct {
	Operand *op.Value // assign to it to change what is read
	Block   *Block

	// Instr is the reader, unless that is the block's branch or return, or one of its
	// edges. Phi is then the PHI that the edge gives the value to, if it is an edge.
	Instr *op.Instr
	Phi   op.Value
}

// Uses holds the def-use lists of a function; [Func.Defs] leads the other way. They describe
// the function as it was, and are valid until instructions or operands are inserted or removed.
type Uses struct {
	end  []int32 // by variable: where its part of list ends
	list []Use
}

// Uses returns the uses of each variable. [Func.UseCounts] is quicker, where counts are enough.
func (f *Func) Uses() Uses {
	next, total := f.UseCounts(), int32(0)
	for v, count := range next {
		next[v], total = total, total+count
	}
	list := make([]Use, total)
	add := func(use Use) {
		if v := *use.Operand; v.IsVar() {
			list[next[v]] = use
			next[v]++
		}
	}
	for _, b := range f.Blocks {
		for i := range b.Instrs {
			for j := range b.Instrs[i].Args {
				add(Use{Operand: &b.Instrs[i].Args[j], Block: b, Instr: &b.Instrs[i]})
			}
		}
		if b.Kind != Jump {
			add(Use{Operand: &b.Arg, Block: b})
		}
		for _, e := range b.Edges() {
			for j := range e.Args {
				add(Use{Operand: &e.Args[j], Block: b, Phi: e.To.Phis[j]})
			}
		}
	}
	return Uses{next, list}
}

// Of returns the uses of v in the order of the blocks. There are none of a constant, or of a
// variable newer than the lists.
func (u Uses) Of(v op.Value) []Use {
	if !v.IsVar() || int(v) >= len(u.end) {
		return nil
	}
	return u.list[u.end[v-1]:u.end[v]:u.end[v]]
}
