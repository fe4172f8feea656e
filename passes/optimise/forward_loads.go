package optimise

import (
	"slices"

	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/registry"
)

// ForwardLoads reuses a value that was read from, or written to, a field, a
// global, a cell or a container, when on no path since can it have changed. It
// also drops a store of what the place is known to hold.
//
//	setslot @sum #0 %me.1, %2        setslot @sum #0 %me.1, %2
//	%3 = getslot @sum #0 %me.1  =>   %3 = copy %2
var ForwardLoads = &registry.Pass{
	Name:    "forward-loads",
	Doc:     "reuse values that were read from or written to mutable state",
	From:    mir.IR,
	To:      mir.IR,
	Options: []registry.Option{knownLoads},
	Run:     registry.EachFunc(forwardLoads),
}

type knownLoad struct {
	load  expression
	place op.Place
	value op.Value
}

var knownLoads = &registry.Setting[int]{
	Name: "budget", Default: 24,
	Doc: "the most values that are remembered at once, which keeps the pass linear",
}

type forwarder struct {
	f       *mir.Func
	known   []knownLoad
	budget  int
	same    op.Renaming
	changed bool
}

func forwardLoads(c *registry.Context, f *mir.Func) bool {
	if !hasLoad(f) {
		return false
	}
	graph := f.Graph()
	loops := graph.Loops()
	writes, atEnd := f.LoopWrites(loops), make([][]knownLoad, len(f.Blocks))
	w := &forwarder{f: f, budget: max(knownLoads.Get(c), 1), same: make(op.Renaming, f.NumVars())}
	for _, b := range f.Blocks {
		w.known = nil
		for i, p := range graph.Preds(b.ID) {
			switch {
			case i == 0:
				w.known = slices.Clone(atEnd[p])
			case int(p) < b.ID:
				w.forget(func(k knownLoad) bool { return !slices.Contains(atEnd[p], k) })
			case graph.Dominates(b.ID, int(p)):
				w.forget(func(k knownLoad) bool { return writes.May(loops[b.ID], k.place) })
			default:
				w.known = nil
			}
		}
		for i := range b.Instrs {
			w.visit(&b.Instrs[i])
		}
		atEnd[b.ID] = w.known
	}
	return w.changed
}

func hasLoad(f *mir.Func) bool {
	for in := range f.Instrs() {
		if in.Op == op.Alloc || f.Effects(in)&(op.Reads|op.Writes) == op.Reads {
			return true
		}
	}
	return false
}

func (w *forwarder) forget(stale func(knownLoad) bool) { w.known = slices.DeleteFunc(w.known, stale) }

func (w *forwarder) learn(k knownLoad) {
	w.known = append(w.known[max(0, len(w.known)+1-w.budget):], k)
}

func (w *forwarder) visit(in *op.Instr) {
	w.same.Apply(in.Args)
	effects := w.f.Effects(in)
	load, ok := expressionOf(in)
	switch {
	case in.Op == op.Alloc && in.Dst != op.None:
		slots := w.f.Decls.Class(in.Name).Slots
		for i, slot := range slots[:min(len(slots), w.budget/2)] {
			get := op.Instr{Op: op.GetSlot, Int: int32(i), Name: slot.Name, Args: []op.Value{in.Dst}}
			load, _ = expressionOf(&get)
			w.learn(knownLoad{load, w.f.Place(&get, op.Reads), op.Null})
		}
	case effects&op.Writes != 0:
		w.store(in, load, w.f.Place(in, effects))
	case ok && effects&^op.Fails == op.Reads && in.Dst != op.None:
		at := slices.IndexFunc(w.known, func(k knownLoad) bool { return k.load == load })
		if at < 0 {
			w.learn(knownLoad{load, w.f.Place(in, effects), in.Dst})
			return
		}
		in.BecomeCopy(w.known[at].value)
		if w.changed = true; w.f.Replaces(in.Args[0], in.Dst) {
			w.same[in.Dst] = in.Args[0]
		}
	}
}

func (w *forwarder) store(in *op.Instr, store expression, place op.Place) {
	after := knownLoad{load: store, place: place}
	if load, ok := op.LoadOf(in.Op); ok {
		last := len(in.Args) - 1
		after.load.op, after.load.args[last], after.value = load, op.None, in.Args[last]
		if slices.Contains(w.known, after) {
			in.BecomeCopy(op.Null)
			w.changed = true
			return
		}
	}
	if w.forget(func(k knownLoad) bool { return k.place.Overlaps(place) }); after.value != op.None {
		w.learn(after)
	}
}
