package native

import (
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/op"
)

// Go's compile time is superlinear in the size of a function, so a large one is
// cut into parts. Each is a Go function that returns the piece to go on with,
// and the variables that several parts use live in a struct.
const (
	maxWhole    = 600 // instructions in a function that stays in one part
	partSize    = 200 // a part ends at the first place after this that is outside loops,
	maxPartSize = 600 // or here at the latest
)

// A piece is a run of instructions of one block. The block's PHIs belong to its
// first piece and its transfer to the last.
type piece struct {
	block  *mir.Block
	instrs []op.Instr
	isLast bool
	inLoop bool

	part     int
	isTarget bool // of a goto
	isEntry  bool // control may come here from outside the part
}

// A layout is a function's division into pieces and parts.
type layout struct {
	pieces []piece
	first  []int // by block: its first piece
	parts  int

	home   []int // by variable: the part that declares it, or shared or undefined
	isUsed []bool
}

const (
	undefined = -1
	shared    = -2
)

func layOut(f *mir.Func) *layout {
	l := &layout{first: make([]int, len(f.Blocks))}
	l.cut(f)
	l.findTargets()
	l.findHomes(f)
	return l
}

func (l *layout) cut(f *mir.Func) {
	opens, closes := make([]int, len(f.Blocks)), make([]int, len(f.Blocks))
	for _, b := range f.Blocks {
		for _, e := range b.Edges() {
			if e.To.ID <= b.ID {
				opens[e.To.ID]++
				closes[b.ID]++
			}
		}
	}
	whole := f.Size() <= maxWhole
	part, size, loops := 0, 0, 0
	for _, b := range f.Blocks {
		l.first[b.ID] = len(l.pieces)
		opening := opens[b.ID]
		for rest, done := b.Instrs, false; !done; opening = 0 {
			if !whole && (size >= maxPartSize || size >= partSize && loops == 0) {
				part, size = part+1, 0
			}
			loops += opening
			n := min(len(rest), partSize)
			done = n == len(rest)
			l.pieces = append(l.pieces, piece{block: b, instrs: rest[:n], isLast: done, inLoop: loops > 0, part: part})
			rest, size = rest[n:], size+n+1+len(b.Phis)
		}
		loops -= closes[b.ID]
	}
	l.parts = part + 1
}

// successors returns the pieces that may follow piece i.
func (l *layout) successors(i int) []int {
	if !l.pieces[i].isLast {
		return []int{i + 1}
	}
	var next []int
	for _, e := range l.pieces[i].block.Edges() {
		next = append(next, l.first[e.To.ID])
	}
	return next
}

func (l *layout) findTargets() {
	l.pieces[0].isEntry = l.parts > 1
	for i, from := range l.pieces {
		for _, next := range l.successors(i) {
			if to := &l.pieces[next]; to.part != from.part {
				to.isEntry = true
			} else if next != i+1 {
				to.isTarget = true
			}
		}
	}
}

func (l *layout) findHomes(f *mir.Func) {
	l.home, l.isUsed = make([]int, f.NumVars()), make([]bool, f.NumVars())
	for v := range l.home {
		l.home[v] = undefined
	}
	part := shared
	touch := func(values ...op.Value) {
		for _, v := range values {
			if v.IsVar() && l.home[v] == undefined {
				l.home[v] = part
			} else if v.IsVar() && l.home[v] != part {
				l.home[v] = shared
			}
		}
	}
	use := func(values ...op.Value) {
		touch(values...)
		for _, v := range values {
			if v.IsVar() {
				l.isUsed[v] = true
			}
		}
	}
	if l.parts > 1 {
		touch(f.Params...)
	}
	for _, pc := range l.pieces {
		part = pc.part
		for i := range pc.instrs {
			use(pc.instrs[i].Args...)
			touch(pc.instrs[i].Dst)
		}
		if pc.isLast {
			use(pc.block.Arg)
			for _, e := range pc.block.Edges() {
				use(e.Args...)
				touch(e.To.Phis...)
			}
		}
	}
}
