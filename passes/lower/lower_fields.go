package lower

import (
	"cmp"
	"slices"

	"github.com/hkc/hkc/irdefs/lir"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/registry"
)

// LowerFields reads or writes a slot, or calls a property, behind a test of the class.
// Where many classes have the field, it tests a range of classes or looks in a table.
//
//	                                          %4:bool = eq %p.2, 0x700000000000000
//	%3 = runtime getfield @x(instance):int    branch %4, b1, b2
//	     %p.1, %p.2                      => b1:
//	                                          %5:word = load value.payload %p.1, 0
var LowerFields = &registry.Pass{
	Name:    "lower-fields",
	Doc:     "read and write slots behind tests of the class, or through a table",
	From:    lir.IR,
	To:      lir.IR,
	Breaks:  anyForm(),
	Options: []registry.Option{fieldClassTests},
	Run:     fastPaths(lowerField, op.GetField, op.GetProp, op.SetField),
}

var fieldClassTests = classTests(3)

func lowerField(x *expansion) {
	var slots []member
	for _, c := range x.candidates() {
		getter := slices.IndexFunc(c.Getters, func(m op.Method) bool { return m.Name == x.site.Name })
		switch slot := c.Slot(x.site.Name); {
		case c.Variant:
		case getter >= 0 && x.site.Op == op.GetProp:
			x.arm(func() lir.Pair { return x.callMember(member{class: c, fn: x.Module.Signature(c.Getters[getter].Func)}) })
		case getter < 0 && slot >= 0 && (x.site.Op != op.SetField || !c.Slots[slot].Weak):
			slots = append(slots, member{class: c, slot: slot})
		}
	}
	x.likely = x.args[0].Type.May(op.Maps)
	if len(slots) > fieldClassTests.Get(x.context) {
		x.arm(func() lir.Pair { return x.access(x.slotAmong(slots)) })
		return
	}
	for _, m := range slots {
		x.certain = x.args[0].Type.Within(m.class.Type().Union(op.Type{Kinds: op.Nulls}))
		x.arm(func() lir.Pair {
			x.narrow(0, m.class.Type())
			return x.access(x.Word(int64(m.slot)))
		})
	}
}

// slotAmong returns the slot for the class of the site's first operand, and leaves the arm if
// that is none of the members'. An inherited field has one slot in all of them, which then
// need not wait for a table. Classes that are declared in a row need no table at all.
func (x *expansion) slotAmong(members []member) lir.Value {
	slot := func(m member) (int, bool) { return m.slot, true }
	first, last := members[0], members[len(members)-1]
	if slices.ContainsFunc(members, func(m member) bool { return m.slot != first.slot }) {
		return x.lookUp(members, slot)
	}
	inOrder := slices.IsSortedFunc(members, func(a, b member) int { return cmp.Compare(a.class.ID, b.class.ID) })
	if inOrder && int(last.class.ID-first.class.ID) == len(members)-1 {
		place := x.Op(lir.Sub, x.classNumber(), x.Word(int64(first.class.ID-1)))
		x.when(x.Op(lir.Below, place, x.Word(int64(len(members)))))
	} else {
		x.lookUp(members, slot)
	}
	return x.Word(int64(first.slot))
}

// access reads or writes a slot of the site's first operand.
func (x *expansion) access(slot lir.Value) lir.Pair {
	if x.site.Op != op.SetField {
		return x.LoadPair(x.args[0].Ref, slot, x.site.Result)
	}
	x.StorePair(x.args[0].Ref, slot, x.args[1])
	return null(&x.Builder)
}
