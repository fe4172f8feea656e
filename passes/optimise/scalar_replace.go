package optimise

import (
	"cmp"
	"math"

	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/registry"
)

// ScalarReplace keeps the fields of a box in slots if the function only reads
// and writes them and lets nothing else see the box; likewise a captured
// variable whose closures have been inlined. The box is never made, and
// promote-slots turns the slots into plain variables.
//
//	%p.1 = alloc @Point                store #0 null
//	setslot @x #0 %p.1, %2        =>   store #0 %2
//	%3 = getslot @x #0 %p.1            %3 = load #0
var ScalarReplace = &registry.Pass{
	Name:    "scalar-replace",
	Doc:     "keep the fields of boxes that don't escape in slots",
	From:    mir.IR,
	To:      mir.IR,
	Breaks:  mir.IR.No(op.Load, op.Store),
	Options: []registry.Option{slotBlocks},
	Run:     registry.EachFunc(scalarReplace).On(op.Alloc, op.NewCell),
}

func accessesField(in *op.Instr) bool {
	return in.Op == op.GetSlot || in.Op == op.SetSlot || in.Op == op.GetCell || in.Op == op.SetCell
}

func scalarReplace(c *registry.Context, f *mir.Func) bool {
	first := placeFields(c, f)
	if len(first) == 0 {
		return false
	}
	f.Rewrite(func(e *mir.Editor, in *op.Instr) bool {
		if slot, ok := first[in.Dst]; ok {
			for i := range fieldCount(f, in) {
				initial := op.Null
				if in.Op == op.NewCell {
					initial = in.Args[0]
				}
				e.Do(op.Instr{Op: op.Store, Int: slot + i, Args: []op.Value{initial}})
			}
			in.Dst = op.None
			in.BecomeCopy(op.Null)
		} else if accessesField(in) {
			if slot, ok := first[in.Args[0]]; ok {
				access := op.Instr{Op: op.Load, Dst: in.Dst, Pos: in.Pos, Int: slot + in.Int, Args: in.Args[1:]}
				if *in = access; len(in.Args) > 0 {
					in.Op = op.Store
				}
			}
		}
		return true
	})
	f.Filter(func(in *op.Instr) bool { return in.Op != op.Copy || in.Dst != op.None })
	return true
}

func fieldCount(f *mir.Func, made *op.Instr) int32 {
	if made.Op == op.NewCell {
		return 1
	}
	return int32(len(f.Decls.Class(made.Name).Slots))
}

var slotBlocks = &registry.Setting[int]{
	Name: "budget", Default: 1 << 18,
	Doc: "the most new slots of a function times its blocks, because promote-slots may need that many PHI inputs",
}

// placeFields gives each object that doesn't escape a run of unused slots, and
// returns the first of each.
func placeFields(c *registry.Context, f *mir.Func) (first map[op.Value]int32) {
	var made []*op.Instr
	for in := range f.Instrs() {
		if (in.Op == op.Alloc || in.Op == op.NewCell) && in.Dst != op.None {
			made = append(made, in)
		}
	}
	if len(made) == 0 {
		return nil
	}
	escapes, free := f.UseCounts(), int32(0)
	for in := range f.Instrs() {
		if accessesField(in) && in.Args[0].IsVar() {
			escapes[in.Args[0]]--
		} else if in.Op == op.Load || in.Op == op.Store {
			free = max(free, in.Int+1)
		}
	}
	first = map[op.Value]int32{}
	budget := int32(min(max(slotBlocks.Get(c), 0)/len(f.Blocks), math.MaxInt32))
	for _, in := range made {
		what := cmp.Or(in.Name, "captured variable")
		if escapes[in.Dst] > 0 {
			c.Remarkf(in.Pos, "this %s is allocated: it escapes", what)
			continue
		}
		if fieldCount(f, in) > budget {
			c.Remarkf(in.Pos, "this %s is allocated: the function is too large for more slots", what)
			continue
		}
		budget -= fieldCount(f, in)
		c.Remarkf(in.Pos, "this %s is never allocated", what)
		first[in.Dst], free = free, free+fieldCount(f, in)
	}
	return first
}
