package native

import (
	"slices"

	"github.com/hkc/hkc/irdefs/cfg"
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
	isTarget bool    // of a goto
	preds    []int32 // within the part
	isEntry  bool    // control may come here from outside the part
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
	if l.parts > 1 {
		l.shareAcrossEntries(f)
	}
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
			} else {
				to.preds, to.isTarget = append(to.preds, int32(i)), to.isTarget || next != i+1
			}
		}
	}
}

// uses calls visit with each variable that the piece reads.
func (pc *piece) uses(visit func(op.Value)) {
	each := func(values ...op.Value) {
		for _, v := range values {
			if v.IsVar() {
				visit(v)
			}
		}
	}
	for i := range pc.instrs {
		each(pc.instrs[i].Args...)
	}
	if pc.isLast {
		each(pc.block.Arg)
		for _, e := range pc.block.Edges() {
			each(e.Args...)
		}
	}
}

// findHomes shares the variables that several parts mention.
func (l *layout) findHomes(f *mir.Func) {
	l.home, l.isUsed = slices.Repeat([]int{undefined}, f.NumVars()), make([]bool, f.NumVars())
	mention := func(part int, values ...op.Value) {
		for _, v := range values {
			if v.IsVar() && l.home[v] == undefined {
				l.home[v] = part
			} else if v.IsVar() && l.home[v] != part {
				l.home[v] = shared
			}
		}
	}
	if l.parts > 1 {
		mention(shared, f.Params...)
	}
	for _, pc := range l.pieces {
		pc.uses(func(v op.Value) {
			mention(pc.part, v)
			l.isUsed[v] = true
		})
		for i := range pc.instrs {
			mention(pc.part, pc.instrs[i].Dst)
		}
		if pc.isLast {
			for _, e := range pc.block.Edges() {
				mention(pc.part, e.To.Phis...)
			}
		}
	}
}

// shareAcrossEntries also shares a variable that is live at an entry of its
// part: control may leave the part between its definition and a use.
func (l *layout) shareAcrossEntries(f *mir.Func) {
	definedIn := make([]int, f.NumVars())
	for i, pc := range l.pieces {
		for _, phi := range pc.block.Phis {
			definedIn[phi] = l.first[pc.block.ID]
		}
		for j := range pc.instrs {
			definedIn[pc.instrs[j].Dst] = i
		}
	}
	readIn := make([][]int32, f.NumVars())
	for i := range l.pieces {
		l.pieces[i].uses(func(v op.Value) { readIn[v] = append(readIn[v], int32(i)) })
	}
	var liveness cfg.Liveness
	preds, isEntry := func(i int) []int32 { return l.pieces[i].preds }, func(i int32) bool { return l.pieces[i].isEntry }
	for v, reads := range readIn {
		if l.home[v] != shared && slices.ContainsFunc(liveness.LiveIn(len(l.pieces), preds, definedIn[v], reads), isEntry) {
			l.home[v] = shared
		}
	}
}
