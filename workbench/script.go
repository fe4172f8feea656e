package workbench

import (
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

// markScriptArgs puts a `--` after the FILE of a command line that runs a `#!` script.
// The system starts such a script as `hkc FILE ARGS`, and ARGS may look like our flags.
func markScriptArgs(root *cobra.Command, args []string) []string {
	takesValue := func(arg string) bool {
		flag := root.Flag(strings.TrimPrefix(arg, "--"))
		if len(arg) == len("-o") {
			flag = root.Flags().ShorthandLookup(arg[1:])
		}
		return flag != nil && flag.NoOptDefVal == ""
	}
	for i := 0; i+1 < len(args) && args[i] != "--"; i++ {
		switch arg := args[i]; {
		case strings.HasPrefix(arg, "-") && arg != "-":
			if takesValue(arg) {
				i++
			}
		case arg == "run":
		case args[i+1] == "--", slices.ContainsFunc(root.Commands(), func(c *cobra.Command) bool { return c.Name() == arg }), !isScript(arg):
			return args
		default:
			return slices.Insert(args, i+1, "--")
		}
	}
	return args
}

// isScript reports whether a file begins with `#!`. It does not read from a pipe, which
// would lose the text.
func isScript(path string) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()                                                  //nolint:errcheck // nothing was written
	head, _ := io.ReadAll(io.LimitReader(file, int64(len("\ufeff#!")))) // running it will tell of any fault
	return strings.HasPrefix(strings.TrimPrefix(string(head), "\ufeff"), "#!")
}
