// Tiny is a whole compiler for a small language, with the workbench's command line.
package main

import (
	"embed"

	"github.com/hkc/hkc/registry/nanopass"
	"github.com/hkc/hkc/workbench"
)

//go:embed pipelines.toml
var pipelines string

//go:embed testdata
var cases embed.FS

func main() {
	workbench.Main(&workbench.Compiler{
		Name: "tiny", Extension: ".tiny", Input: source.IR.Full("source"),
		Passes: nanopass.Build(passes...), Pipelines: pipelines, Cases: cases,
		Emitters:   []workbench.Emitter{{Name: "go", Doc: "a Go program", Input: flat.IR, Emit: emitGo}},
		Evaluators: []workbench.Evaluator{{IR: source.IR, Run: evaluate}, {IR: core.IR, Run: evaluate}, {IR: flat.IR, Run: evaluate}},
		Generate:   generate,
	})
}
