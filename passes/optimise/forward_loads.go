package optimise

import (
	"slices"

	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/registry"
)

// ForwardLoads reuses a value that was just read from, or written to, a field,
// a global, a cell or a container, when nothing in between can have changed it.
// What is known passes to each successor that has no other predecessor.
//
//	setslot @sum #0 %me.1, %2        setslot @sum #0 %me.1, %2
//	%3 = getslot @sum #0 %me.1  =>   %3 = copy %2
var ForwardLoads = &registry.Pass{
	Name: "forward-loads",
	Doc:  "reuse values just read from or written to mutable state",
	From: mir.IR,
	To:   mir.IR,
	Run:  registry.EachFunc(forwardLoads),
}

type knownLoad struct {
	load  expression
	place op.Place
	value op.Value
}

// maxKnownLoads keeps the pass linear.
const maxKnownLoads = 24

var loadOf = [op.NumCodes]op.Code{op.SetSlot: op.GetSlot, op.SetGlobal: op.GetGlobal, op.SetCell: op.GetCell}

func forwardLoads(_ *registry.Context, f *mir.Func) (changed bool) {
	preds, inherited := f.PredCounts(), make([][]knownLoad, len(f.Blocks))
	for _, b := range f.Blocks {
		known := slices.Clone(inherited[b.ID])
		inherited[b.ID] = nil
		for i := range b.Instrs {
			in := &b.Instrs[i]
			effects := f.Effects(in)
			if effects&(op.Reads|op.Writes) == 0 {
				continue
			}
			place := f.Place(in, effects)
			switch load, ok := expressionOf(in); {
			case effects&op.Writes != 0:
				known = slices.DeleteFunc(known, func(k knownLoad) bool { return k.place.Overlaps(place) })
				if load.op = loadOf[in.Op]; load.op != op.Copy {
					last := len(in.Args) - 1
					load.args[last] = op.None
					known = append(known, knownLoad{load, place, in.Args[last]})
				}
			case ok && effects&(op.IO|op.Allocates) == 0 && in.Dst != op.None:
				if at := slices.IndexFunc(known, func(k knownLoad) bool { return k.load == load }); at >= 0 {
					in.BecomeCopy(known[at].value)
					changed = true
				} else {
					known = append(known, knownLoad{load, place, in.Dst})
				}
			}
			known = known[max(0, len(known)-maxKnownLoads):]
		}
		for _, e := range b.Edges() {
			if preds[e.To.ID] == 1 {
				inherited[e.To.ID] = known
			}
		}
	}
	return changed
}
