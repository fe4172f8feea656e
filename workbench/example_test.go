package workbench_test

import (
	"context"
	"os"
	"strings"

	"github.com/hkc/hkc/irdefs/tree"
	"github.com/hkc/hkc/registry/nanopass"
	"github.com/hkc/hkc/workbench"
)

// A compiler of sums, with one IR, one pass of rules in TOML, and one in Go.
func Example() {
	sums := tree.Declare(tree.Spec{
		Name: "sums", Grammar: "Expr = (int INT) | (name NAME) | (+ Expr Expr) | (double Expr)",
		Ops: map[string]tree.Op{"+": tree.IntOp(true, func(a, b int64) int64 { return a + b })},
	})
	compiler := &workbench.Compiler{
		Name: "sumc", Extension: ".sum", Input: sums.IR.Full("sums"),
		Passes: nanopass.Build(nanopass.Pass{
			Name: "lower-double", From: sums, Removes: "double",
			Cases: nanopass.Cases{"double": func(c *nanopass.Context, n *tree.Node) *tree.Node { return c.Make("(+ $1 $1)", n.Kids...) }},
		}),
		Pipelines: `
			default = "all"
			pass.drop-zero.rules = "(+ x 0) => x"
			pipeline.all.passes = ["drop-zero", "lower-double"]`,
	}
	// A main function would call workbench.Main(compiler).
	args := []string{"sumc", "--dump-after", "drop-zero", "--emit", "sums", "-"}
	compiler.Run(context.Background(), args, strings.NewReader("(double (+ 0 x))"), os.Stdout, os.Stdout)
	// Output:
	// // after drop-zero
	// (double x)
	//
	// (+ x x)
}
