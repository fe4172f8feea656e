package hkc_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/hkc/hkc"
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/registry"
)

func Example() {
	const text = `
static box Main {
  main(args) {
    print("Hello, " + args.get(0))
    return 3
  }
}`
	ctx := context.Background()
	program, err := hkc.Compile(ctx, "hello.hako", text, hkc.Options{})
	if err != nil {
		log.Fatal(err)
	}
	code, err := hkc.Run(ctx, program, hkc.Process{Args: []string{"world"}, Stdout: os.Stdout})
	fmt.Println(code, err)
	// Output:
	// Hello, world
	// 3 <nil>
}

// A pipeline that cannot work is refused before the source is looked at.
func ExampleCompile_config() {
	const config = `
[pipeline.mine]
extends = "canonical"
without = ["thread-env"]`
	_, err := hkc.Compile(context.Background(), "p.hako", "", hkc.Options{Config: config, Pipeline: "mine"})
	fmt.Println(err)
	// Output:
	// config: pipeline mine: convert-continuations requires env-threaded: run thread-env before it
}

// This is all the main function that a binary with a pass of its own needs.
func ExampleMain() {
	countBlocks := &registry.Pass{
		Name: "count-blocks", Doc: "remark on the size of each function", From: mir.IR, To: mir.IR,
		Run: registry.EachFunc(func(c *registry.Context, f *mir.Func) bool {
			c.Remarkf(f.Pos, "%s has %d blocks", f.Name, len(f.Blocks))
			return false
		}),
	}
	hkc.Main(countBlocks)
}
