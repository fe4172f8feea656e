package regalloc

import "github.com/hkc/hkc/irdefs/lir"

// A parallelMove is moves that take effect at the same moment. No two have one
// destination.
type parallelMove struct {
	list  []move
	ready []int32

	// By location: how many moves still read it, and 1 + the move that writes it.
	readers, writer []int32
}

type move struct {
	value    lir.Value
	from, to lir.Location
}

func (p *parallelMove) empty() bool { return len(p.list) == 0 }

func (p *parallelMove) add(v lir.Value, from, to lir.Location) {
	if from == to {
		return
	}
	for int(max(from, to)) >= len(p.readers) {
		p.readers, p.writer = append(p.readers, make([]int32, len(p.readers)+512)...), append(p.writer, make([]int32, len(p.writer)+512)...)
	}
	p.list = append(p.list, move{v, from, to})
	p.readers[from]++
	p.writer[to] = int32(len(p.list))
}

// emit puts the moves in an order in which none overwrites what another has yet to read.
func (p *parallelMove) emit(a *allocator) {
	for i, m := range p.list {
		if p.readers[m.to] == 0 {
			p.ready = append(p.ready, int32(i))
		}
	}
	p.drain(a)
	// The rest form cycles. Each is broken by setting one value aside.
	spare := lir.At(lir.Register, a.target.Spare)
	for i := range p.list {
		if m := &p.list[i]; p.writer[m.to] != 0 {
			a.move(m.value, m.from, spare)
			p.read(m.from)
			m.from = spare
			p.readers[spare]++
			p.drain(a)
		}
	}
	p.list = p.list[:0]
}

func (p *parallelMove) drain(a *allocator) {
	for i := 0; i < len(p.ready); i++ {
		m := p.list[p.ready[i]]
		a.move(m.value, m.from, m.to)
		p.writer[m.to] = 0
		p.read(m.from)
	}
	p.ready = p.ready[:0]
}

// read notes that one move no longer needs what a location holds.
func (p *parallelMove) read(from lir.Location) {
	if p.readers[from]--; p.readers[from] == 0 && p.writer[from] != 0 {
		p.ready = append(p.ready, p.writer[from]-1)
	}
}
