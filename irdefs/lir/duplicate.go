package lir

import "slices"

// Duplicate copies some blocks, lets rewire lead edges to the copies, and restores SSA form.
//
// An edge between two of the blocks leads, in the copies, from copy to copy. rewire gets the
// copy of each block by its ID, or nil. It may lead any edge to the copy of its target or
// back to the original, and drop instructions of a copy whose results nothing then reads.
//
// A variable that the blocks define gets a parameter wherever its two definitions may meet.
// Some of those turn out to get one value only, and prune-block-params removes them.
func (f *Func) Duplicate(blocks []*Block, rewire func(copies []*Block)) {
	twice := make([]bool, f.NumVars())
	for _, b := range blocks {
		b.definitions(func(v *Value) { twice[*v] = true })
	}
	live := make(map[*Block][]Value, len(f.Blocks)+len(blocks))
	for id, values := range f.LiveIn(f.Graph()) {
		live[f.Blocks[id]] = slices.DeleteFunc(values, func(v Value) bool { return !twice[v] })
	}
	copies, isCopy := make([]*Block, len(f.Blocks)), make(map[*Block]bool, len(blocks))
	for _, b := range blocks {
		c := f.Append(b.clone())
		copies[b.ID], isCopy[c], live[c] = c, true, live[b]
	}
	for _, b := range blocks {
		for i, e := range b.Edges {
			if c := copies[e.To.ID]; c != nil {
				copies[b.ID].Edges[i].To = c
			}
		}
	}
	rewire(copies)
	f.Tidy()
	f.separate(twice, live, isCopy)
}

func (b *Block) clone() *Block {
	c := &Block{Params: slices.Clone(b.Params), Instrs: slices.Clone(b.Instrs), Edges: slices.Clone(b.Edges), Cases: slices.Clone(b.Cases), Cold: b.Cold}
	for i := range c.Instrs {
		c.Instrs[i].Args = slices.Clone(c.Instrs[i].Args)
	}
	for i := range c.Edges {
		c.Edges[i].Args = slices.Clone(c.Edges[i].Args)
	}
	return c
}

// definitions calls visit with each place in b that defines a variable.
func (b *Block) definitions(visit func(*Value)) {
	for i := range b.Params {
		visit(&b.Params[i])
	}
	for i := range b.Instrs {
		for _, result := range [...]*Value{&b.Instrs[i].Dst, &b.Instrs[i].Payload} {
			if *result != None {
				visit(result)
			}
		}
	}
}

// separate gives each copy variables of its own, and makes each use read the definition
// that reaches it. live lists, for each block, those defined twice that are live into it.
func (f *Func) separate(twice []bool, live map[*Block][]Value, isCopy map[*Block]bool) {
	type arrival struct {
		edge   *Edge
		values []Value // of the live variables of its block
	}
	graph, arrivals, current := f.Graph(), make([][]arrival, len(f.Blocks)), make([]Value, len(twice))
	another := func(v Value) Value {
		fresh := f.NewVar(f.ClassOf(v))
		f.SetName(fresh, f.Name(v))
		return fresh
	}
	for _, b := range f.Blocks {
		b.definitions(func(v *Value) {
			if old := *v; twice[old] {
				if isCopy[b] {
					*v = another(old)
				}
				current[old] = *v
			}
		})
		// What an edge from further on will bring is not known yet, so a loop passes everything.
		looped := len(arrivals[b.ID]) < len(graph.Preds(b.ID))
		for i, v := range live[b] {
			current[v] = arrivals[b.ID][0].values[i]
			if looped || slices.ContainsFunc(arrivals[b.ID], func(a arrival) bool { return a.values[i] != current[v] }) {
				current[v] = another(v)
				b.Params = append(b.Params, current[v])
				for _, a := range arrivals[b.ID] {
					a.edge.Args = append(a.edge.Args, a.values[i])
				}
			}
		}
		b.Operands(func(v *Value) {
			if v.IsVar() && twice[*v] {
				*v = current[*v]
			}
		})
		for i := range b.Edges {
			e := &b.Edges[i]
			values := make([]Value, len(live[e.To]))
			for j, v := range live[e.To] {
				values[j] = current[v]
			}
			if e.To.ID > b.ID {
				arrivals[e.To.ID] = append(arrivals[e.To.ID], arrival{e, values})
			} else {
				e.Args = append(e.Args, values...)
			}
		}
	}
}
