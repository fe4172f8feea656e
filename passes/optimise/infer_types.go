package optimise

import (
	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/mir/infer"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/registry"
)

// InferTypes writes on each variable the type that the whole program proves for
// it, across calls, fields, and the items of arrays and maps. Annotations in
// the source play no part. Package [infer] describes the algorithm.
//
//	func @twice(%n.1) {              func @twice(%n.1:int) {
//	  %2 = mul %n.1, 2          =>     %2:int = mul %n.1, 2
//	...                              ...
//	  %5 = call @twice 21              %5:int = call @twice 21
var InferTypes = &registry.Pass{
	Name: "infer-types",
	Doc:  "prove the types of variables across calls, fields and containers",
	From: mir.IR,
	To:   mir.IR,
	Run:  registry.Module(inferTypes),
}

func inferTypes(c *registry.Context, m *mir.Module) bool {
	var touched []irdefs.Func
	typeOf := infer.Types(m)
	for _, f := range m.Funcs {
		changed := false
		narrow := func(values ...op.Value) {
			for _, v := range values {
				changed = v != op.None && f.Narrow(v, typeOf(f, v)) || changed
			}
		}
		narrow(f.Params...)
		for _, b := range f.Blocks {
			narrow(b.Phis...)
			for i := range b.Instrs {
				narrow(b.Instrs[i].Dst)
			}
		}
		if changed {
			touched = append(touched, f)
		}
	}
	c.ChangedOnly(touched...)
	return len(touched) > 0
}
