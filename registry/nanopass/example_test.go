package nanopass_test

import (
	"context"
	"fmt"
	"log"

	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/source"
	"github.com/hkc/hkc/irdefs/tree"
	"github.com/hkc/hkc/registry"
	"github.com/hkc/hkc/registry/nanopass"
)

var (
	sugared = tree.Declare(tree.Spec{Name: "sugared", Grammar: `
		Expr = (fn scope Binder Expr) | (apply Expr Expr) | (let scope Binder Expr ^ Expr) | (twice Expr Expr)
		Binder, Expr = (name NAME)`})
	pure = sugared.Derive(tree.Spec{Name: "pure", Grammar: "- let twice"})

	passes = nanopass.Build(nanopass.Pass{
		Name: "lower-twice", From: sugared, Removes: "twice",
		Cases: nanopass.Cases{"twice": func(c *nanopass.Context, n *tree.Node) *tree.Node {
			return c.Make("(let $3 $1 (apply $3 (apply $3 $2)))", n.Kids[0], n.Kids[1], c.Fresh("f"))
		}},
	}, nanopass.Pass{
		Name: "lower-let", From: sugared, To: pure,
		Cases: nanopass.Cases{"let": func(c *nanopass.Context, n *tree.Node) *tree.Node {
			return c.Make("(apply (fn $1 $3) $2)", n.Kids...)
		}},
	})
)

func plan(names ...string) (*registry.Plan, error) {
	r, err := registry.New(passes...)
	if err != nil {
		return nil, err
	}
	return r.Plan(&registry.Config{}, registry.Request{Passes: names, From: sugared.IR.Full("sugared")})
}

// Each pass mentions one form.
func Example() {
	both, err := plan("lower-twice", "lower-let")
	if err != nil {
		log.Fatal(err)
	}
	files := &source.Set{}
	program, err := sugared.IR.Parse(files, files.Add("p.sugared", "(fn g (fn x (twice g x)))"))
	if err == nil {
		program, err = registry.Runner{}.Run(context.Background(), both, program)
	}
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(irdefs.Text(program))
	// Output:
	// (fn g (fn x (apply (fn f_1 (apply f_1 (apply f_1 x))) g)))
}

// The IR pure lacks twice, and lower-let has no case for it, so another pass must come first.
func Example_contract() {
	_, err := plan("lower-let")
	fmt.Println(err)
	// Output:
	// pass list: lower-let requires no-twice: run lower-twice before it
}
