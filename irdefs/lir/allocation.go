package lir

import (
	"slices"

	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/cfg"
)

// Allocated is the proof that a register allocator was right, whichever it was. The
// checker starts each block from its [Block.Entry], follows values through moves and
// spills, and holds each edge to the Entry of the block that it leads to.
var Allocated = irdefs.NewInvariant("allocated",
	"each operand is in the location that its instruction names, and the instruction can take it from there",
	func(c *irdefs.Checker, f *Func) { follow(c, f, false) })

// RootsExact is what makes generated code safe beside Go's collector, which scans
// neither registers nor the odd words of the stack.
var RootsExact = irdefs.NewInvariant("roots-exact",
	"wherever the collector may run, each live reference is a root or a saved register, and no root is dead",
	func(c *irdefs.Checker, f *Func) { follow(c, f, true) })

// A follower knows what each location holds.
type follower struct {
	*irdefs.Checker
	f      *Func
	target *Target
	block  *Block
	instr  *Instr

	registers [64]Value
	stack     [In + 1][]Value // by area
	written   []Location      // the words of the stack that hold something
	fixed     []Location

	// With lifetimes it reports on references only, and without on the rest.
	lifetimes *Lifetimes
}

func follow(c *irdefs.Checker, f *Func, roots bool) {
	w := irdefs.Scratch[follower](c)
	w.Checker, w.f, w.target, w.lifetimes, w.block, w.instr = c, f, f.Module.Target, nil, nil, nil
	if f.Frame == nil {
		w.failf("registers are not allocated")
		return
	}
	if roots {
		w.lifetimes = f.Lifetimes(f.Graph())
	}
	w.written = w.written[:0]
	w.stack[Spill], w.stack[Out] = cfg.Sized(w.stack[Spill], 2*f.Frame.Spill), cfg.Sized(w.stack[Out], 2*f.Frame.Out)
	w.stack[In] = cfg.Sized(w.stack[In], 2*len(f.Blocks[0].Params))

	w.block = f.Blocks[0]
	convention := w.target.Convention(In)
	for _, v := range w.block.Params {
		w.put(convention.Next(f.ClassOf(v)), v)
	}
	w.arrive(Edge{w.block, w.block.Params})
	for _, b := range f.Blocks {
		if w.enter(b); !c.Clean() {
			return
		}
		for i := range b.Instrs {
			w.instruction(&b.Instrs[i], i)
		}
		for _, e := range b.Edges {
			w.arrive(e)
		}
	}
}

func (w *follower) failf(format string, args ...any) {
	if w.lifetimes == nil {
		failf(w.Checker, w.f, w.block, w.instr, format, args...)
	}
}

func (w *follower) hiddenf(format string, args ...any) {
	if w.lifetimes != nil {
		failf(w.Checker, w.f, w.block, w.instr, format, args...)
	}
}

// cell returns the content of a location, or nil if the function has no such place.
func (w *follower) cell(l Location) *Value {
	switch area, i := l.Area(), l.Index(); {
	case l < 0 || area > In:
	case area == Register && i < len(w.registers):
		return &w.registers[i]
	case i < len(w.stack[area]):
		return &w.stack[area][i]
	}
	return nil
}

func (w *follower) put(l Location, v Value) {
	cell := w.cell(l)
	if cell == nil || !w.f.has(v) {
		w.failf("%s is given no location of this function", w.f.ValueText(v))
		return
	}
	class := w.f.ClassOf(v)
	if l.IsRegister() {
		if !w.target.For(class).Has(l.Index()) && l.Index() != w.target.Spare {
			w.failf("%s cannot be in %s", w.f.ValueText(v), w.target.LocationText(l))
		}
	} else if w.written = append(w.written, l); (class == Ref) != (l.Index()%2 == 0) {
		w.hiddenf("%s is in the wrong half of the stack, %s", w.f.ValueText(v), w.target.LocationText(l))
	}
	*cell = v
}

func (w *follower) expect(l Location, v Value) {
	if cell := w.cell(l); cell == nil || *cell != v {
		w.failf("%s is not in the location that is claimed for it%s", w.f.ValueText(v), when(l != 0, ", "+w.f.atText(l)))
	}
}

func (w *follower) enter(b *Block) {
	for _, l := range w.written {
		*w.cell(l) = None
	}
	w.block, w.instr, w.registers, w.written = b, nil, [64]Value{}, w.written[:0]
	for _, h := range b.Entry {
		w.put(h.At, h.Value)
	}
	if w.lifetimes != nil {
		w.lifetimes.Enter(b)
	}
}

// arrive checks that an edge brings what its block claims to start with.
func (w *follower) arrive(e Edge) {
	next := 0 // allocators list the parameters in order
	for _, h := range e.To.Entry {
		v := h.Value
		if next >= len(e.Args) || e.To.Params[next] != v {
			if at := slices.Index(e.To.Params, v); at >= 0 {
				v = e.Args[at]
			}
		} else {
			v, next = e.Args[next], next+1
		}
		w.expect(h.At, v)
	}
}

func (w *follower) instruction(in *Instr, place int) {
	w.instr = in
	if in.At == nil || len(in.At.Args) != len(in.Args) {
		w.failf("its operands have no locations")
		return
	}
	w.operands(in)
	if in.Op == Move {
		w.put(in.At.Dst, in.Args[0])
		return
	}
	for r := range w.target.Clobbers(in).All {
		w.registers[r] = None
	}
	if in.Is(Calls | Pauses) {
		w.safepoint(in, place)
	}
	for i, l := range [...]Location{in.At.Dst, in.At.Payload} {
		if v := in.Results()[i]; v != None && w.f.ClassOf(v) != Flags {
			if !l.IsRegister() || in.Is(Calls) && l != w.target.Result(w.f.ClassOf(v)) {
				w.failf("%s does not arrive where it is claimed to", w.f.ValueText(v))
			}
			w.put(l, v)
		}
	}
}

func (w *follower) operands(in *Instr) {
	if in.IsFixed() {
		if w.fixed = w.f.Fixed(w.fixed[:0], in); !slices.Equal(w.fixed, in.At.Args) {
			w.failf("its operands are not where the calling convention puts them")
		}
	}
	if in.Site != nil && len(in.Site.Types) > w.f.Frame.Out {
		w.failf("the frame has no room for the operands of the site")
	}
	for i, v := range in.Args {
		l := in.At.Args[i]
		if w.f.ClassOf(v) == Flags {
			continue
		}
		if l != 0 || v.IsVar() {
			w.expect(l, v)
		}
		usable := l.Area() != Out && l != At(Register, w.target.Spare) && (l.IsRegister() || !in.NeedsRegister(i))
		if !in.IsFixed() && in.Op != Move && (!usable || !in.Is(Calls) && l.IsRegister() && w.target.Clobbers(in).Has(l.Index())) {
			w.failf("it cannot take %s from there", w.f.ValueText(v))
		}
	}
}

// safepoint forgets what the engine or the collector may not keep: registers that
// are not saved, arguments, and references that are no roots. A later use of one of
// those fails, as it does for any other lost value.
func (w *follower) safepoint(in *Instr, place int) {
	before := w.registers
	w.registers = [64]Value{}
	for _, h := range in.At.Saved {
		if h.At.IsRegister() && w.cell(h.At) != nil && before[h.At.Index()] == h.Value {
			w.put(h.At, h.Value)
		} else {
			w.failf("%s is not in the register that is saved", w.f.ValueText(h.Value))
		}
	}
	kept := w.written[:0]
	for _, l := range w.written {
		cell := w.cell(l)
		switch {
		case *cell == None:
		case l.Area() == Out:
			*cell = None
		case w.lifetimes == nil || l.Area() == In:
			kept = append(kept, l)
		case !w.lifetimes.LiveAfter(*cell, place):
			*cell = None
		default:
			if kept = append(kept, l); w.f.ClassOf(*cell) == Ref && !in.At.Roots.Has(l.Index()/2) {
				w.hiddenf("%s is live in %s, which is no root", w.f.ValueText(*cell), w.target.LocationText(l))
			}
		}
	}
	w.written = kept
	for value := range in.At.Roots.All {
		if l := StackWord(Spill, value, Ref); w.cell(l) == nil || *w.cell(l) == None {
			w.hiddenf("the root %s holds nothing that is live", w.target.LocationText(l))
		}
	}
}
