package lower

import (
	"slices"

	"github.com/hkc/hkc/irdefs/lir"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/registry"
)

// LowerFields reads or writes a slot, or calls a property, behind a test of the class.
// Where many classes have the field, it looks the slot up in a table by class.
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
		x.arm(func() lir.Pair { return x.access(x.lookUp(slots, func(m member) (int, bool) { return m.slot, true })) })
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

// access reads or writes a slot of the site's first operand.
func (x *expansion) access(slot lir.Value) lir.Pair {
	if x.site.Op != op.SetField {
		return x.LoadPair(x.args[0].Ref, slot, x.site.Result)
	}
	x.StorePair(x.args[0].Ref, slot, x.args[1])
	return null(&x.Builder)
}
