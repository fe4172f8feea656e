package irdefs_test

import (
	"fmt"
	"log"

	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/irdefs/op"
	"github.com/hkc/hkc/irdefs/source"
)

// A language is its parent, less a form and with an invariant of its own. Its
// checker follows from that.
func Example() {
	straight := irdefs.NewInvariant("straight", "a function is one block", func(c *irdefs.Checker, f *mir.Func) {
		if len(f.Blocks) > 1 {
			c.Failf(f.Pos, "", "it has %d blocks", len(f.Blocks))
		}
	})
	simple := mir.SSA.Derive("simple", irdefs.Minus(op.Div), irdefs.Holds(straight))

	var files source.Set
	program, err := mir.IR.Parse(&files, files.Add("f.mir", `
		entry @main
		func @main() {
		b0:
		  %1 = div 6, 2
		  jump b1
		b1:
		  ret %1
		}`))
	if err != nil {
		log.Fatal(err)
	}
	for _, violation := range irdefs.NewChecker(simple.Invariants()).Check(program.Func(0)) {
		fmt.Println(violation)
	}
	// Output:
	// no-div: in main: this form should be gone, at `%1 = div 6, 2`
	// straight: in main: it has 2 blocks
}
