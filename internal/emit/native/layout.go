package native

import (
	"slices"

	"github.com/hkc/hkc/irdefs/cfg"
	"github.com/hkc/hkc/irdefs/lir"
)

// Go's compile time is superlinear in the size of a function, so a large one is
// cut into parts. Each is a Go function that returns the piece to go on with,
// and the variables that several parts use live in a struct.
const (
	maxWhole    = 2000 // instructions in a function that stays in one part
	partSize    = 500  // a part ends at the first place after this that is outside loops,
	maxPartSize = 2000 // or here at the latest
)

// A piece is a run of instructions of one block. The block's parameters belong to its
// first piece and its edges to the last.
type piece struct {
	block  *lir.Block
	instrs []lir.Instr
	isLast bool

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

	home []int   // by variable: the part that declares it, or one of the constants below
	uses []int32 // by variable: how often it is read
}

const (
	undeclared = -1 - iota // it is a parameter of the Go function, or does not occur
	shared                 // it is in the frame
	inlined                // its expression is written where it is used
)

func layOut(f *lir.Func) *layout {
	l := &layout{first: make([]int, len(f.Blocks)), uses: f.UseCounts()}
	l.cut(f)
	l.findTargets()
	l.findHomes(f)
	if l.parts > 1 {
		l.shareAcrossEntries(f)
	}
	l.inline()
	return l
}

func (l *layout) cut(f *lir.Func) {
	opens, closes := make([]int, len(f.Blocks)), make([]int, len(f.Blocks))
	for _, b := range f.Blocks {
		for _, e := range b.Edges {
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
			l.pieces = append(l.pieces, piece{block: b, instrs: rest[:n], isLast: done, part: part})
			rest, size = rest[n:], size+n+len(b.Params)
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
	for _, e := range l.pieces[i].block.Edges {
		next = append(next, l.first[e.To.ID])
	}
	return next
}

// findTargets marks the pieces that need a label. Of the edges of a block, only a jump's, a
// branch's and the default of a switch can fall through.
func (l *layout) findTargets() {
	l.pieces[0].isEntry = l.parts > 1
	for i, from := range l.pieces {
		for edge, next := range l.successors(i) {
			if to := &l.pieces[next]; to.part != from.part {
				to.isEntry = true
			} else {
				isCase := edge > 0 && from.block.End().Op == lir.Switch
				to.preds, to.isTarget = append(to.preds, int32(i)), to.isTarget || next != i+1 || isCase
			}
		}
	}
}

// reads calls visit with each variable that instruction j of the piece reads.
func (pc *piece) reads(j int, visit func(lir.Value)) {
	each := func(values []lir.Value) {
		for _, v := range values {
			if v.IsVar() {
				visit(v)
			}
		}
	}
	if each(pc.instrs[j].Args); pc.instrs[j].Is(lir.Ends) {
		for _, e := range pc.block.Edges {
			each(e.Args)
		}
	}
}

// findHomes shares the variables that several parts mention.
func (l *layout) findHomes(f *lir.Func) {
	l.home = slices.Repeat([]int{undeclared}, f.NumVars())
	mention := func(part int, values ...lir.Value) {
		for _, v := range values {
			if v.IsVar() && l.home[v] == undeclared {
				l.home[v] = part
			} else if v.IsVar() && l.home[v] != part {
				l.home[v] = shared
			}
		}
	}
	for _, pc := range l.pieces {
		for j := range pc.instrs {
			pc.reads(j, func(v lir.Value) { mention(pc.part, v) })
			mention(pc.part, pc.instrs[j].Dst, pc.instrs[j].Payload)
		}
		if pc.isLast {
			for _, e := range pc.block.Edges {
				mention(pc.part, e.To.Params...)
			}
		}
	}
	for _, v := range f.Blocks[0].Params {
		if l.home[v] = undeclared; l.parts > 1 {
			l.home[v] = shared
		}
	}
}

// maxNesting bounds the depth of an expression.
const maxNesting = 8

// inline spares a variable for each expression that is used once, in its own piece, and
// that reads no memory that changes before then. Go compiles such code sooner.
func (l *layout) inline() {
	// A use is where an expression would be evaluated: writes counts the instructions from
	// there to the end of the piece that may change memory.
	type use struct{ piece, writes, depth int }
	uses := make([]use, len(l.home))
	for i := range l.pieces {
		pc, writes := &l.pieces[i], 0
		for j := len(pc.instrs) - 1; j >= 0; j-- {
			in := &pc.instrs[j]
			if in.Op == lir.Store || in.Is(lir.Calls) {
				writes++
			}
			here := use{i + 1, writes, 0}
			if later := uses[in.Dst]; isExpression(in) && later.piece == i+1 && l.uses[in.Dst] == 1 && later.depth < maxNesting &&
				(!in.Is(lir.Reads) || later.writes == writes) {
				l.home[in.Dst], here = inlined, use{i + 1, later.writes, later.depth + 1}
			}
			pc.reads(j, func(v lir.Value) { uses[v] = here })
		}
	}
}

// shareAcrossEntries also shares a variable that is live at an entry of its
// part: control may leave the part between its definition and a use.
func (l *layout) shareAcrossEntries(f *lir.Func) {
	definedIn := make([]int, f.NumVars())
	for i, pc := range l.pieces {
		for _, param := range pc.block.Params {
			definedIn[param] = l.first[pc.block.ID]
		}
		for j := range pc.instrs {
			definedIn[pc.instrs[j].Dst], definedIn[pc.instrs[j].Payload] = i, i
		}
	}
	readIn := make([][]int32, f.NumVars())
	for i := range l.pieces {
		for j := range l.pieces[i].instrs {
			l.pieces[i].reads(j, func(v lir.Value) { readIn[v] = append(readIn[v], int32(i)) })
		}
	}
	var liveness cfg.Liveness
	preds, isEntry := func(i int) []int32 { return l.pieces[i].preds }, func(i int32) bool { return l.pieces[i].isEntry }
	for v, reads := range readIn {
		if l.home[v] != shared && slices.ContainsFunc(liveness.LiveIn(len(l.pieces), preds, definedIn[v], reads), isEntry) {
			l.home[v] = shared
		}
	}
}
