package vm

import "github.com/hkc/hkc/irdefs/mir"

// edge ends the block by giving the PHIs of another their values, all as if at
// the same moment, and going there.
func (c *compiler) edge(e mir.Edge) {
	var moves []move
	for i, v := range e.Args {
		if to, from := c.fn.location(e.To.Phis[i]), c.fn.location(v); from.inRegister() && from != to {
			moves = append(moves, move{to.reg(), from.reg()})
		}
	}
	if len(moves) > 1 {
		moves = sequence(moves, c.scratch(0))
	}
	for _, m := range moves {
		c.emit(instr{op: opMove, a: m.to, b: m.from})
	}
	for i, v := range e.Args {
		if !c.fn.location(v).inRegister() {
			c.move(c.fn.location(e.To.Phis[i]).reg(), v)
		}
	}
	c.block.next = &c.starts[e.To.ID]
}

type move struct{ to, from reg }

// sequence orders parallel moves so that none overwrites what another has yet
// to read. What then remains is cycles, each of which it breaks with spare.
func sequence(parallel []move, spare reg) []move {
	sources, readers := make(map[reg]reg, len(parallel)), make(map[reg]int, len(parallel))
	for _, m := range parallel {
		sources[m.to] = m.from
		readers[m.from]++
	}
	ordered := make([]move, 0, len(parallel))
	// unwind fills a register that nobody waits to read, then the one that this frees, and so on.
	unwind := func(to reg) {
		for from, ok := sources[to]; ok && readers[to] == 0; from, ok = sources[to] {
			delete(sources, to)
			readers[from]--
			ordered, to = append(ordered, move{to, from}), from
		}
	}
	for _, m := range parallel {
		unwind(m.to)
	}
	for _, m := range parallel {
		if _, pending := sources[m.to]; pending {
			ordered = append(ordered, move{spare, m.from})
			sources[m.to], readers[m.from] = spare, 0
			unwind(m.from)
		}
	}
	return ordered
}
