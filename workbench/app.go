// Package cli is the hkc command line. Each command has a file, and a line in
// the list of [session.root].
//
// Standard output belongs to the program, or to what a command was asked to
// print. All else goes to standard error.
package workbench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"runtime/debug"

	"github.com/mattn/go-isatty"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/hkc/hkc/internal/driver"
	"github.com/hkc/hkc/internal/util/textfile"
	"github.com/hkc/hkc/registry"
)

// An App is what the command line needs from its binary.
type App struct {
	Pipelines string // the text of pipelines.toml
	Cases     fs.FS  // golden cases, for examples of passes
	Extra     []*registry.Pass

	Stdin          io.Reader
	Stdout, Stderr io.Writer

	// OwnsProcess allows tuning the collector and handling signals.
	OwnsProcess bool
}

// A session is one run of the command line.
type session struct {
	App
	ctx    context.Context
	binary string // as the user called it
	out    *stickyWriter

	configFile string
	goTrace    bool

	programArgs []string // what follows `--`

	started bool // whether the command line has been accepted
	status  int  // the exit code, unless there is an error
}

// Run runs a command line, whose first word is the binary, and returns the exit
// code.
func (a App) Run(ctx context.Context, args []string) int {
	s := &session{App: a, ctx: ctx, binary: args[0], out: &stickyWriter{to: a.Stdout}}
	err := s.execute(args[1:])
	if err = cmp.Or(s.out.err, err); err != nil {
		return s.report(err)
	}
	return s.status
}

func (s *session) execute(args []string) (err error) {
	defer driver.Guard(&err)
	root := s.root()
	root.SetArgs(append([]string{}, args...)) // given nil, cobra would read os.Args
	command, err := root.ExecuteC()
	if missing, ok := errors.AsType[*pflag.ValueRequiredError](err); ok && missing.GetSpecifiedName() == "verify" {
		err = fmt.Errorf("%w\n%s", err, verifyAdvice)
	}
	if err != nil && !s.started {
		return usagef("%v\nSee `%s --help`.", err, command.CommandPath())
	}
	return err
}

func (s *session) root() *cobra.Command {
	root := s.runCommand()
	root.Use = "hkc [flags] FILE [-- ARGS]"
	root.Long = "hkc compiles a Hakorune program through a pipeline of small passes, and runs it.\n\n" + runHelp
	root.ValidArgsFunction = completeCommandOrSource
	root.Version = version()
	root.SilenceErrors, root.SilenceUsage = true, true
	root.SetOut(s.out)
	root.SetErr(s.Stderr)
	root.PersistentPreRun = func(*cobra.Command, []string) { s.started = true }

	flags := root.PersistentFlags()
	flags.StringVar(&s.configFile, "config", "", "lay the TOML `FILE` over the built-in pipelines")
	flags.BoolVar(&s.goTrace, "go-trace", false, "show the Go stack if a pass or hkc itself panics")

	root.AddCommand(
		s.runCommand(),
		s.checkCommand(),
		s.buildCommand(),
		s.passesCommand(),
		s.pipelinesCommand(),
		s.explainCommand(),
		s.exploreCommand(),
		s.reduceCommand(),
		s.goldenCommand(),
	)
	return root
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

// compiler returns the passes, with the pipelines that --config leaves.
func (s *session) compiler() (driver.Compiler, error) {
	compiler, err := driver.New(s.Pipelines, s.Extra...)
	if err != nil {
		return compiler, &driver.Crash{Message: err.Error()}
	}
	if s.configFile == "" {
		return compiler, nil
	}
	text, err := textfile.Read(s.configFile)
	if err == nil {
		compiler, err = compiler.With(s.configFile, text)
	}
	return compiler, asUsage(err)
}

// colour reports whether to paint what goes to w.
func colour(w io.Writer) bool {
	return os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" && isTerminal(w)
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && isatty.IsTerminal(file.Fd())
}
