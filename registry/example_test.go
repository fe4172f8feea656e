package registry_test

import (
	"context"
	"fmt"
	"log"

	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/irdefs/source"
	"github.com/hkc/hkc/registry"
)

// A pass is declared, named in TOML, and run on IR text.
func Example() {
	negate := &registry.Pass{
		Name: "expand-negation", Doc: "turn `-x` into `0 - x`", From: mir.IR, To: mir.IR,
		Establishes: mir.IR.No(op.INeg),
		Breaks:      mir.IR.No(op.ISub),
		Run: registry.EachFunc(func(_ *registry.Context, f *mir.Func) (changed bool) {
			for in := range f.Instrs() {
				if in.Op == op.INeg {
					in.Become(op.ISub, f.Int(0), in.Args[0])
					changed = true
				}
			}
			return changed
		}),
	}
	passes, err := registry.New(negate)
	if err != nil {
		log.Fatal(err)
	}
	config, err := new(registry.Config).With("my.toml", `pipeline.mine.passes = ["expand-negation"]`)
	if err != nil {
		log.Fatal(err)
	}
	plan, err := passes.Plan(config, registry.Request{Pipeline: "mine", From: mir.SSA})
	if err != nil {
		log.Fatal(err)
	}

	var files source.Set
	program, err := mir.IR.Parse(&files, files.Add("f.mir", `
		entry @main
		func @main() {
		b0:
		  %1 = ineg 7
		  ret %1
		}`))
	if err == nil {
		program, err = registry.Runner{}.Run(context.Background(), plan, program)
	}
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(irdefs.FuncText(program.Func(0)))
	// Output:
	// func @main() {
	// b0:
	//   %1 = isub 0, 7
	//   ret %1
	// }
}
