package optimise

import (
	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/mir/infer"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/registry"
)

// DevirtualizeClosures calls a closure's function directly where the whole program proves that
// no other can arrive, whether through arguments, fields or containers. It can then be inlined.
//
//	func @each(%items.1, %f.2:func) {
//	  %5 = apply %f.2, %4                 =>   %5 = call @main$<fn> %f.2, %4
var DevirtualizeClosures = &registry.Pass{
	Name: "devirtualize-closures",
	Doc:  "call a closure's function directly where only one can arrive",
	From: mir.IR,
	To:   mir.IR,
	Run:  registry.Module(devirtualizeClosures).On(op.Apply),
}

func devirtualizeClosures(c *registry.Context, m *mir.Module) bool {
	bodyOf := infer.Closures(m)
	var touched []irdefs.Func
	var nulls nullChecker
	for _, f := range m.Funcs {
		changed := f.Rewrite(func(e *mir.Editor, in *op.Instr) bool {
			if in.Op != op.Apply {
				return false
			}
			body, t := bodyOf(f, in.Args[0]), f.TypeOf(in.Args[0])
			if body == nil || !t.Only(op.Funcs|op.Nulls) {
				c.Remarkf(in.Pos, "this call stays dynamic: more than one function may reach it")
				return false
			}
			if missing := len(body.Params) - len(in.Args); missing != 0 && missing != 1 {
				return false
			}
			if t.May(op.Nulls) {
				nulls.split(e, in)
			}
			c.Remarkf(in.Pos, "this call is direct: only one function reaches it")
			return callDirectly(in, body.Func)
		})
		if changed {
			touched = append(touched, f)
		}
	}
	c.ChangedOnly(touched...)
	return len(touched) > 0
}
