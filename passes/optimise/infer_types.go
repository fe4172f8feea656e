package optimise

import (
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/mir/infer"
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
	touched := infer.Narrow(m)
	c.ChangedOnly(touched...)
	return len(touched) > 0
}
