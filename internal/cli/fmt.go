package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"github.com/spf13/cobra"

	"github.com/hkc/hkc/internal/tools/format"
	"github.com/hkc/hkc/internal/util/atomicfile"
	"github.com/hkc/hkc/internal/util/crash"
	"github.com/hkc/hkc/internal/util/textfile"
	"github.com/hkc/hkc/irdefs/source"
	"github.com/hkc/hkc/workbench"
)

type fmtCommand struct {
	*workbench.Session
	check bool
}

func newFmtCommand(s *workbench.Session) *cobra.Command {
	f := &fmtCommand{Session: s}
	command := &cobra.Command{
		Use:   "fmt [--check] PATH...",
		Short: "Rewrite source files in the one style",
		Example: `  hkc fmt .                 every source file in and below this folder
  hkc fmt --check src       print a diff, and fail, if any would change
  hkc fmt - <prog.hako      from standard input to standard output`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(_ *cobra.Command, paths []string) error { return f.run(paths) },
	}
	command.Flags().BoolVar(&f.check, "check", false, "change nothing; print a diff, and exit with 1 if there is one")
	return command
}

// run goes on after a file that fails.
func (f *fmtCommand) run(paths []string) error {
	files, err := f.Sources(paths)
	if err != nil {
		return err
	}
	var faults []error
	for _, file := range files {
		err := f.format(file)
		if diagnostics, ok := errors.AsType[source.Diagnostics](err); ok {
			f.Report(diagnostics)
		} else if _, ok := errors.AsType[*format.Fault](err); ok {
			faults = append(faults, err)
		} else if err != nil {
			f.Report(source.Diagnostics{{Message: err.Error()}})
		}
		if err != nil {
			f.Exit(1)
		}
	}
	if faults != nil {
		return &crash.Error{Message: errors.Join(faults...).Error()}
	}
	return nil
}

func (f *fmtCommand) format(file string) error {
	name, saved, err := f.read(file)
	if err != nil {
		return err
	}
	formatted, err := format.Source(name, saved)
	switch {
	case err != nil:
		return err
	case f.check && formatted != saved:
		f.Exit(1)
		fmt.Fprint(f.Stdout, udiff.Unified(name, name, saved, formatted))
	case f.check:
	case file == "-":
		fmt.Fprint(f.Stdout, formatted)
	case formatted != saved:
		return atomicfile.Write(file, []byte(formatted))
	}
	return nil
}

// read returns a file as it was saved, since a byte-order mark and CRLF are to change too.
func (f *fmtCommand) read(file string) (name, saved string, err error) {
	var raw strings.Builder
	name, from := "<stdin>", f.Stdin
	if file != "-" {
		opened, err := os.Open(file)
		if err != nil {
			return "", "", &textfile.Error{Name: file, Cause: errors.Unwrap(err)}
		}
		defer opened.Close() //nolint:errcheck // nothing was written
		name, from = file, opened
	}
	_, err = textfile.ReadAll(name, io.TeeReader(from, &raw))
	return name, raw.String(), err
}
