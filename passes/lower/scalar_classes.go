package lower

import (
	"slices"

	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/builtin"
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/op"
)

// scalarClasses says, by class ID less one, whether a class is small and the program never stores
// a reference in its slots. Its objects may then share blocks. A weak reference would see that
// a dead one lingers beside a live one, so a program that makes any has no such class.
func scalarClasses(m *mir.Module, open []bool) []bool {
	scalar := make([]bool, len(open))
	for i, c := range m.Classes() {
		scalar[i] = !open[i] && len(c.Slots) <= rt.MaxRoom
	}
	anywhere := map[string]bool{} // the fields that get a reference in an instance of unknown class
	for f, in := range m.Code {
		isReference := func(v op.Value) bool { return !f.TypeOf(v).Only(unboxable | op.Nulls) }
		switch in.Op {
		case op.Builtin:
			if builtin.Lookup(in.Name).ID == builtin.Weak {
				return nil
			}
		case op.Alloc, op.Variant:
			if slices.ContainsFunc(in.Args, isReference) {
				scalar[m.Class(in.Name).ID-1] = false
			}
		case op.SetSlot, op.SetField:
			if !isReference(in.Args[1]) {
				break
			}
			if object := f.TypeOf(in.Args[0]); m.ClassOf(object) != nil {
				scalar[m.ClassOf(object).ID-1] = false
			} else if in.Op == op.SetSlot {
				return nil // only its index says which slot it writes
			} else if object.May(op.Instances) {
				anywhere[in.Name] = true
			}
		}
	}
	for i, c := range m.Classes() {
		scalar[i] = scalar[i] && (c.Variant || !slices.ContainsFunc(c.Slots, func(s op.Slot) bool { return anywhere[s.Name] }))
	}
	return scalar
}
