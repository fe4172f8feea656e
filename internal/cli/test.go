package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/hkc/hkc/internal/driver"
	"github.com/hkc/hkc/internal/runtime/library"
	"github.com/hkc/hkc/internal/tools/test"
	"github.com/hkc/hkc/internal/util/textfile"
	"github.com/hkc/hkc/irdefs/source"
	"github.com/hkc/hkc/workbench"
)

const (
	testSuffix     = "_test.hako"
	defaultTimeout = time.Minute
)

type testCommand struct {
	*workbench.Session
	pipeline, pattern string
	json              bool
	timeout           time.Duration

	results        []test.Result
	failed, broken int // tests, and files that did not compile
}

func newTestCommand(s *workbench.Session, externs library.Externs) *cobra.Command {
	t := &testCommand{Session: s}
	command := &cobra.Command{
		Use:   "test [flags] [PATH...]",
		Short: "Run the test_* functions and methods of *" + testSuffix + " files",
		Example: `  hkc test                       every test in and below this folder
  hkc test --run parse src       those in src whose names hold "parse"
  hkc test stack.hako            those of one file, whatever its name`,
	}
	command.RunE = func(_ *cobra.Command, paths []string) error { return t.run(externs.In(command.Context()), paths) }
	flags := command.Flags()
	flags.StringVar(&t.pattern, "run", "", "run only the tests whose names match the regular expression `PATTERN`")
	flags.BoolVar(&t.json, "json", false, "print the results as a JSON array")
	flags.DurationVar(&t.timeout, "timeout", defaultTimeout, "fail a test that runs for longer than `TIME`")
	flags.StringVar(&t.pipeline, "pipeline", "", "compile with the pipeline `NAME` instead of the default")
	return command
}

func (t *testCommand) run(ctx context.Context, paths []string) error {
	names, err := regexp.Compile(t.pattern)
	if err != nil {
		return workbench.Usagef("--run: %w", err)
	} else if t.timeout <= 0 {
		return workbench.Usagef("--timeout must be above zero")
	}
	if len(paths) == 0 {
		paths = []string{"."}
	}
	files, err := t.testFiles(paths)
	if err != nil {
		return err
	}
	d, err := t.Driver()
	if err != nil {
		return err
	}
	t.TuneForRunning()
	for _, file := range files {
		if err := t.runFile(ctx, d, file, names); err != nil {
			return err
		}
	}
	return t.conclude(paths)
}

// testFiles returns the files that are named, and the test files in the folders that are.
func (t *testCommand) testFiles(paths []string) (files []string, err error) {
	for _, path := range paths {
		found, err := t.Sources([]string{path})
		if err != nil && !errors.Is(err, workbench.ErrNoSources) {
			return nil, err
		}
		files = append(files, slices.DeleteFunc(found, func(file string) bool { return file != path && !strings.HasSuffix(file, testSuffix) })...)
	}
	return files, nil
}

// runFile reports a file that cannot be read or compiled, and lets the others run.
func (t *testCommand) runFile(ctx context.Context, d *workbench.Driver, file string, names *regexp.Regexp) error {
	if d.TextIR(file) != nil {
		return workbench.Usagef("%s is IR text, and tests are in Hakorune source", file)
	}
	backend := driver.DefaultBackend()
	job, err := backend.Job(d, file, workbench.Choice{Pipeline: t.pipeline})
	if err != nil {
		return workbench.Usagef("%w", err)
	}
	var suite *test.Suite
	job.Getenv = os.Getenv
	if job.Text, err = textfile.Read(file); err != nil {
		err = source.Diagnostics{{Message: err.Error()}}
	} else {
		suite, err = test.Compile(ctx, job, backend, names)
	}
	if diagnostics, ok := errors.AsType[source.Diagnostics](err); ok {
		t.Report(diagnostics)
		t.broken++
		return nil
	} else if err != nil {
		return err
	}
	for i := range suite.Cases {
		result, err := suite.Run(ctx, i, t.timeout)
		if err != nil {
			return err
		}
		if t.results = append(t.results, result); result.Failure != nil {
			t.failed++
		}
		if !t.json {
			fmt.Fprint(t.Stdout, result)
		}
	}
	return nil
}

func (t *testCommand) conclude(paths []string) error {
	if t.failed > 0 || t.broken > 0 || len(t.results) == 0 {
		t.Exit(1)
	}
	if len(t.results) == 0 && t.broken == 0 {
		hint := "a test is a function or a method called test_*, in a file called *" + testSuffix
		if t.pattern != "" {
			hint = fmt.Sprintf("only those whose names match %q were looked for", t.pattern)
		}
		t.Report(source.Diagnostics{{Message: "no test was found in " + strings.Join(paths, ", "), Hint: hint}})
	}
	switch {
	case t.json:
		encoder := json.NewEncoder(t.Stdout)
		encoder.SetIndent("", "  ")
		return encoder.Encode(append([]test.Result{}, t.results...))
	case t.broken > 0:
		fmt.Fprintf(t.Stdout, "%d passed, %d failed, %d file(s) did not compile\n", len(t.results)-t.failed, t.failed, t.broken)
	case len(t.results) > 0:
		fmt.Fprintf(t.Stdout, "%d passed, %d failed\n", len(t.results)-t.failed, t.failed)
	}
	return nil
}
