package optimise

import (
	"github.com/hkc/hkc/irdefs/builtin"
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/registry"
)

// QuietBuiltins calls the twin of a built-in that builds no result, where the
// result isn't used. A map's `set` otherwise makes a status string each time.
//
//	builtin @MapBox.set %m.1, %k.2, 1   =>   builtin @MapBox.set-quiet %m.1, %k.2, 1
var QuietBuiltins = &registry.Pass{
	Name: "quiet-builtins",
	Doc:  "don't build the results of built-ins that nothing uses",
	From: mir.IR,
	To:   mir.IR,
	Run: registry.EachFunc(func(_ *registry.Context, f *mir.Func) (changed bool) {
		for in := range f.Instrs() {
			if in.Op == op.Builtin && in.Dst == op.None {
				if quiet := builtin.Lookup(in.Name).Quiet; quiet != builtin.None {
					in.Name, changed = quiet.Name(), true
				}
			}
		}
		return changed
	}).On(op.Builtin),
}
