package hkc_test

import (
	"context"
	"fmt"

	"github.com/hkc/hkc"
	"github.com/hkc/hkc/irdefs/builtin"
	"github.com/hkc/hkc/irdefs/lir"
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/registry"
	"github.com/hkc/hkc/workbench"
)

// extension is that of the `extended` command.
func extension() hkc.Extension {
	shout := func(_ context.Context, args []hkc.Value) (hkc.Value, error) {
		_, err := fmt.Println("shout", args[0])
		return hkc.Value{}, err
	}
	return hkc.Extension{
		Passes:   []*registry.Pass{unlucky, announce, lowLint},
		Builtins: append(testBuiltins(), &hkc.Builtin{Name: "shout", Params: []builtin.Kinds{builtin.Scalars}, Run: shout}),
		Emitters: []workbench.Emitter{
			{Name: "go", Input: mir.IR, Emit: func(context.Context, *workbench.Unit) (string, error) { return "mine\n", nil }},
			{Name: "broken", Input: mir.IR, Emit: func(context.Context, *workbench.Unit) (string, error) { panic("oops") }},
		},
	}
}

// unlucky warns of the number 13, and refuses 666.
var unlucky = &registry.Pass{
	Name: "unlucky", From: mir.IR, To: mir.IR,
	Run: registry.EachFunc(func(c *registry.Context, f *mir.Func) bool {
		for in := range f.Instrs() {
			for _, v := range in.Args {
				if v == f.Int(13) {
					c.Warnf(in.Pos, "13 is unlucky").Hint = "try 14"
				} else if v == f.Int(666) {
					c.Errorf(in.Pos, "666 is not allowed")
				}
			}
		}
		return false
	}),
}

// announce prints the name of each function that is called.
var announce = &registry.Pass{
	Name: "announce", From: mir.IR, To: mir.IR, ChangesBehaviour: true,
	Run: registry.EachFunc(func(_ *registry.Context, f *mir.Func) bool {
		return f.Rewrite(func(e *mir.Editor, in *op.Instr) bool {
			if in.Op == op.Call {
				e.Do(op.Instr{Op: op.Builtin, Name: builtin.Print.Name(), Args: []op.Value{f.Str("> " + in.Name)}})
			}
			return in.Op == op.Call
		})
	}),
}

var lowLint = &registry.Pass{
	Name: "low-lint", From: lir.IR, To: lir.IR,
	Run: registry.EachFunc(func(c *registry.Context, f *lir.Func) bool {
		c.Warnf(0, "seen in lir")
		return false
	}),
}
