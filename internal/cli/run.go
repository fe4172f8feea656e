package cli

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hkc/hkc/workbench"
)

const runExample = `  hkc prog.hako -- one two                  run with two arguments
  hkc --pipeline structured prog.hako       use another built-in pipeline
  hkc --config my.toml prog.hako            use pipelines of your own
  hkc --emit mir prog.hako                  print the optimised IR
  hkc --print-changed --func main p.hako    see what each pass does
  hkc --passes cse,dce --emit mir f.mir     run two passes on IR text
  hkc --check-semantics prog.hako           name the pass that miscompiles`

// extendRun gives the command that runs a program the cache, the profiler, and the spellings
// of the reference's command line.
func extendRun(s *workbench.Session, command *cobra.Command, programs *programCache, profiler *profiler) {
	flags, run := command.Flags(), command.RunE
	flags.BoolVar(&programs.off, "no-cache", false, "neither read nor write the cache of compiled programs")
	profiler.Session = s
	flags.StringVar(&profiler.output, "profile", "", "print the hottest functions and lines, and write `OUT` for go tool pprof")
	mirJSON := flags.String("emit-mir-json", "", "write MIR JSON to `FILE`; the reference's spelling of --emit mir-json -o")
	flags.Bool("dev", false, "ignored; the reference's scripts pass it")
	value := func(flag string) string { return flags.Lookup(flag).Value.String() }

	command.Example = runExample
	command.RunE = func(command *cobra.Command, args []string) error {
		defer programs.close()
		switch {
		case *mirJSON != "" && (value("emit") != "" || value("output") != ""):
			return workbench.Usagef("--emit-mir-json OUT is short for --emit mir-json -o OUT; give one or the other")
		case strings.HasPrefix(value("backend"), "llvm"): // the reference's way to machine code
			return workbench.Usagef("hkc has no --backend %s; to make a native executable, use `hkc build FILE`", value("backend"))
		case value("output") != "" && value("emit") == "":
			return workbench.Usagef("-o goes with --emit; `hkc build -o` makes an executable")
		case profiler.output != "" && (value("emit") != "" || *mirJSON != "" || value("check-semantics") == "true"):
			return workbench.Usagef("--profile measures a plain run, so it goes with neither --emit nor --check-semantics")
		case *mirJSON == "":
			return run(command, args)
		}
		err := cmp.Or(flags.Set("emit", "mir-json"), flags.Set("output", *mirJSON), run(command, args))
		if err == nil && *mirJSON != "-" {
			fmt.Fprintf(s.Stdout, "MIR JSON written: %s\n", *mirJSON) // the reference's scripts look for this
		}
		return err
	}
}
