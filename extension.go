package hkc

import (
	"fmt"
	"os"

	"github.com/hkc/hkc/internal/cli"
	"github.com/hkc/hkc/registry"
	"github.com/hkc/hkc/workbench"
)

// An Extension is all that a Go module can add to the command line.
type Extension struct {
	Passes   []*registry.Pass
	Builtins []*Builtin

	// Emitters are more forms of --emit. One hides any of hkc's own that has its name.
	Emitters []workbench.Emitter

	// Config is TOML that is laid over the built-in pipelines, and under --config. With it,
	// a pass can run by default.
	Config string
}

// Main runs the hkc command line with the extension, and ends the process.
func (e Extension) Main() {
	externs, err := declareAll(e.Builtins)
	if err != nil {
		fmt.Fprintln(os.Stderr, "hkc:", err)
		os.Exit(70) // as for a pass that is not well declared
	}
	c := cli.Compiler(pipelines, cases, externs, e.Passes...)
	c.Emitters, c.Config = append(c.Emitters, e.Emitters...), e.Config
	workbench.Main(c)
}
