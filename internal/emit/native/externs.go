package native

import (
	"github.com/hkc/hkc/irdefs/builtin"
	"github.com/hkc/hkc/irdefs/lir"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/irdefs/source"
)

// RefuseExterns returns a [source.Diagnostics] with each call of a built-in that another
// module brings, or nil if there is none. An executable holds only hkc's own runtime.
func RefuseExterns(m *lir.Module) error {
	var refusals source.Diagnostics
	for _, f := range m.Funcs {
		for in := range f.Instrs() {
			if in.Site != nil && in.Site.Op == op.Builtin && builtin.Lookup(in.Site.Name).IsExtern() {
				d := m.Files.Errorf(in.Pos, "a native executable cannot call the built-in %s", builtin.Lookup(in.Site.Name).Name)
				d.Hint = "its Go code is part of this compiler, so run the program with it"
				refusals = append(refusals, d)
			}
		}
	}
	return refusals.Sorted().Err()
}
