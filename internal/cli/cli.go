// Package cli is the hkc command line: the workbench's commands, and Hakorune's own.
// Each of those has a file, and a line in [customize].
package cli

import (
	"io/fs"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/hkc/hkc/internal/driver"
	"github.com/hkc/hkc/internal/runtime/library"
	"github.com/hkc/hkc/internal/testkit/gen"
	"github.com/hkc/hkc/registry"
	"github.com/hkc/hkc/workbench"
)

// Compiler returns what the workbench runs, given the text of pipelines.toml, the
// golden cases, and the functions and passes that another module adds.
func Compiler(pipelines string, cases fs.FS, externs library.Externs, extra ...*registry.Pass) *workbench.Compiler {
	c := driver.Hakorune(pipelines, extra...)
	c.Cases, c.Generate = cases, gen.Program
	programs, profiler := &programCache{extra: extra, externs: driver.Declarations(externs)}, &profiler{}
	for i, backend := range driver.Backends() {
		c.Backends[i].Compile = programs.compile
		profiler.wrap(&c.Backends[i], backend)
	}
	driver.AddExterns(c, externs)
	c.Customize = func(s *workbench.Session, root *cobra.Command) { customize(s, root, programs, profiler, externs) }
	return c
}

func customize(s *workbench.Session, root *cobra.Command, programs *programCache, profiler *profiler, externs library.Externs) {
	root.Version = version()
	extendRun(s, root, programs, profiler)
	for _, command := range root.Commands() {
		if command.Name() == "run" {
			extendRun(s, command, programs, profiler)
		}
	}
	acceptCommandFlags(s, root, externs)
	root.AddCommand(
		newBuildCommand(s),
		newTestCommand(s, externs),
		newREPLCommand(s, externs),
		newFmtCommand(s),
		newLSPCommand(s, programs.externs),
	)
}

// version returns the version of the hkc module in this binary.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, module := range append(info.Deps, &info.Main) {
			if module.Path == "github.com/hkc/hkc" && module.Version != "" {
				return module.Version
			}
		}
	}
	return "(devel)"
}
