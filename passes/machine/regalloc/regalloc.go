// Package regalloc allocates registers in one walk over the blocks, in their order.
//
// A value is in at most one register, and may also be in its own word of the stack. It
// is stored there when it first has to be on the path at hand, so a call in a cold block
// costs the hot path nothing. When registers run out, the value whose next use is
// furthest away gives up its own (Belady's rule).
//
// The first edge to reach a block decides where each live value is at its start, and
// each other edge gets the moves that make it agree. The head of a loop looks ahead
// instead, as in Braun and Hack, "Register Spilling and Live-Range Splitting for
// SSA-Form Programs": what the loop doesn't read leaves its register before the loop.
//
// Words of the stack are coloured along the way. In SSA form, a value that takes the
// lowest word that no live value has can never meet another there.
package regalloc

import (
	"slices"

	"github.com/hkc/hkc/irdefs/lir"
)

// An allocator is the state of allocating one function.
type allocator struct {
	lir.Builder
	target    *lir.Target
	lifetimes *lir.Lifetimes
	*lookahead

	vars    []variable
	holder  [64]lir.Value // by register
	taken   lir.Registers
	colours [2]lir.Bitset // the words of the stack that live values own: for references, and others
	roots   lir.Bitset    // those that hold a live reference

	current *lir.Block
	place   int    // of the instruction at hand in its block
	decided []bool // by block: whether its Entry is

	// The blocks of moves: one to go just before each block, and those to go last.
	before, late []*lir.Block
	entering     []int32 // by block: how many edges from earlier blocks have no block of moves

	moves      parallelMove
	locations  []lir.Location
	placements []lir.Placement
}

// A variable is where one is now.
type variable struct {
	at      lir.Location // its register, or none
	before  lir.Location // the register that it had last
	next    lir.Location // its register in the block whose start is being decided
	colour  int32
	spilled bool
}

// Allocate allocates the registers of a function.
func Allocate(f *lir.Func) {
	graph := f.Graph()
	a := &allocator{
		Builder: lir.Builder{Func: f}, target: f.Module.Target, lifetimes: f.Lifetimes(graph),
		vars: make([]variable, f.NumVars()), decided: make([]bool, len(f.Blocks)),
	}
	a.lookahead = newLookahead(f, graph, a.lifetimes.LiveIn)
	f.Frame = &lir.Frame{}
	order := make([]*lir.Block, 0, len(f.Blocks))
	a.before, a.entering = make([]*lir.Block, len(f.Blocks)), make([]int32, len(f.Blocks))
	for id := range f.Blocks {
		forward, _ := slices.BinarySearch(graph.Preds(id), int32(id))
		a.entering[id] = int32(forward)
	}
	for _, b := range f.Blocks {
		if moves := a.before[b.ID]; moves != nil {
			order = append(order, moves)
		}
		order = a.block(b, append(order, b))
	}
	f.SetBlocks(append(order, a.late...))
}

// block rewrites a block, and appends to order those that it puts on its edges.
func (a *allocator) block(b *lir.Block, order []*lir.Block) []*lir.Block {
	a.current, a.Block, a.place, a.Pos = b, b, -1, b.Instrs[0].Pos
	a.lifetimes.Enter(b)
	a.enter(b)
	body, end, edges := b.Body(), *b.End(), b.Edges
	for i := range body {
		a.place, a.Pos = i, body[i].Pos
		a.instr(&body[i])
		a.Emit(body[i])
	}
	a.place, a.Pos = len(body), end.Pos
	a.instr(&end)
	if end.Op == lir.Jump {
		a.cross(edges[0])
		a.End(end, edges...)
		return order
	}
	a.End(end, edges...)
	for i := range b.Edges {
		order = a.split(b, &b.Edges[i], order)
	}
	return order
}

// enter sets the state to that at the start of a block.
func (a *allocator) enter(b *lir.Block) {
	a.holder, a.taken = [64]lir.Value{}, 0
	clear(a.colours[0])
	clear(a.colours[1])
	clear(a.roots)
	if b.ID == 0 {
		a.receive(b)
		return
	}
	for _, h := range b.Entry {
		a.vars[h.Value].at, a.vars[h.Value].spilled = 0, false
	}
	for _, h := range b.Entry {
		a.coloursOf(h.Value).Add(int(a.vars[h.Value].colour))
		if h.At.IsRegister() {
			a.assign(h.Value, h.At)
		} else {
			a.markSpilled(h.Value)
		}
	}
	a.releaseDead(b.Params)
}

// receive takes the function's arguments from where the calling convention has them.
func (a *allocator) receive(entry *lir.Block) {
	convention := a.target.Convention(lir.In)
	for _, v := range entry.Params {
		at := convention.Next(a.ClassOf(v))
		if !a.liveAfter(v) {
			continue
		}
		entry.Entry = append(entry.Entry, lir.Held{Value: v, At: at})
		if a.colour(v); at.IsRegister() {
			a.assign(v, at)
		} else {
			a.move(v, at, a.stackWord(v))
			a.markSpilled(v)
		}
	}
}

func (a *allocator) liveAfter(v lir.Value) bool { return a.lifetimes.LiveAfter(v, a.place) }

// instr places an instruction's operands and results, and emits the moves before it.
func (a *allocator) instr(in *lir.Instr) {
	in.At = a.placement(len(in.Args))
	if in.Site != nil {
		a.Frame.Out = max(a.Frame.Out, len(in.Site.Types))
	}
	if in.Is(lir.Calls) || in.IsFixed() {
		a.call(in)
		return
	}
	locked := a.target.Clobbers(in)
	for r := range (locked & a.taken).All {
		a.vacate(r, locked)
	}
	for _, v := range in.Args[:len(in.Args)-siteOperands(in)] {
		if v.IsVar() && a.vars[v].at != 0 {
			locked |= 1 << a.vars[v].at.Index()
		}
	}
	for i, v := range in.Args {
		if a.ClassOf(v) == lir.Flags {
			continue
		}
		// A value that is read again is worth a register, if one is free.
		worthOne := in.Site == nil && a.liveAfter(v) && a.free(v, locked) != 0
		if in.At.Args[i] = a.locate(v); !in.At.Args[i].IsRegister() && (in.NeedsRegister(i) || worthOne) {
			in.At.Args[i] = a.load(v, locked)
			locked |= 1 << in.At.Args[i].Index()
		}
	}
	a.releaseDead(in.Args)
	if in.Dst != lir.None && a.ClassOf(in.Dst) != lir.Flags {
		in.At.Dst = a.register(in.Dst, 0, in.At.Args[:min(len(in.Args), 2)])
	}
	if in.Is(lir.Pauses) {
		in.At.Roots = slices.Clone(a.roots)
		for r := range a.taken.All {
			in.At.Saved = append(in.At.Saved, lir.Held{Value: a.holder[r], At: lir.At(lir.Register, r)})
		}
	}
	a.define(in.Dst, in.At.Dst)
}

func siteOperands(in *lir.Instr) int {
	if in.Site == nil {
		return 0
	}
	return len(in.SiteArgs())
}

// call handles an instruction after which no register holds anything.
func (a *allocator) call(in *lir.Instr) {
	for r := range a.taken.All {
		if a.liveAfter(a.holder[r]) {
			a.spill(a.holder[r])
		}
	}
	if in.IsFixed() {
		a.Fixed(in.At.Args[:0], in)
		for i, to := range in.At.Args {
			if to.Area() == lir.Out {
				a.Frame.Out = max(a.Frame.Out, to.Index()/2+1)
			}
			if to != 0 {
				a.moves.add(in.Args[i], a.locate(in.Args[i]), to)
			}
		}
		a.moves.emit(a)
	} else {
		for i, v := range in.Args {
			in.At.Args[i] = a.locate(v)
		}
	}
	a.releaseDead(in.Args)
	for r := range a.taken.All {
		a.unassign(r)
	}
	if in.Op == lir.Ret {
		return
	}
	in.At.Roots = slices.Clone(a.roots)
	if in.Dst != lir.None {
		in.At.Dst = a.target.Result(lir.Ref)
		a.define(in.Dst, in.At.Dst)
	}
	if in.Payload != lir.None {
		in.At.Payload = a.target.Result(a.ClassOf(in.Payload))
		a.define(in.Payload, in.At.Payload)
	}
}

// pieceSize is how many placements, and how many locations, are allocated at once.
const pieceSize = 64

func (a *allocator) placement(operands int) *lir.Placement {
	if len(a.placements) == 0 {
		a.placements = make([]lir.Placement, pieceSize)
	}
	if len(a.locations) < operands {
		a.locations = make([]lir.Location, max(operands, 4*pieceSize))
	}
	p := &a.placements[0]
	p.Args, a.placements, a.locations = a.locations[:operands:operands], a.placements[1:], a.locations[operands:]
	return p
}

func (a *allocator) move(v lir.Value, from, to lir.Location) {
	in := a.Instr(lir.Move, v)
	in.At = a.placement(1)
	in.At.Args[0], in.At.Dst = from, to
	a.Emit(in)
}
