package tree_test

import (
	"fmt"
	"log"

	"github.com/hkc/hkc/irdefs"
	"github.com/hkc/hkc/irdefs/source"
	"github.com/hkc/hkc/irdefs/tree"
)

// The parser, the checker and the printer all follow from a grammar.
func Example() {
	lambda := tree.Declare(tree.Spec{Name: "lambda", Grammar: `
		Expr = (fn scope Binder Expr) | (apply Expr Expr) | (let scope Binder Expr ^ Expr)
		Binder, Expr = (name NAME)`})

	files := &source.Set{}
	program, err := lambda.IR.Parse(files, files.Add("id.lambda", "(let id (fn x y) (apply id id))"))
	if err != nil {
		log.Fatal(err)
	}
	for _, v := range irdefs.NewChecker(nil).Check(program.Func(0)) {
		fmt.Printf("%s: %s\n", files.Position(v.Pos), v.Message)
	}
	// Output:
	// id.lambda:1:15: the variable y is not in scope
}

func ExampleGrammar_Make() {
	g := tree.Declare(tree.Spec{Name: "sums", Grammar: "Expr = (int INT) | (name NAME) | (+ Expr*) | (call NAME Expr*)"})
	f, sum := g.Make(source.NoPos, "f"), g.Make(source.NoPos, "(+ 1 2)")
	fmt.Println(g.Brief(g.Make(source.NoPos, "(call $1 $2 $2...)", f, sum)))
	// Output:
	// (call f (+ 1 2) 1 2)
}
