package workbench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/mattn/go-isatty"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/hkc/hkc/internal/runtime/process"
	"github.com/hkc/hkc/internal/util/crash"
	"github.com/hkc/hkc/internal/util/textfile"
)

// Main runs a compiler's command line, and ends the process.
func Main(c *Compiler) {
	s := &Session{Stdin: os.Stdin, Stderr: os.Stderr, compiler: c, stdout: os.Stdout, ownsProcess: true}
	os.Exit(s.run(context.Background(), os.Args))
}

// Run runs a command line, whose first word is the binary, and returns the exit code.
// Unlike [Main], it leaves signals and the garbage collector alone.
func (c *Compiler) Run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	s := &Session{Stdin: stdin, Stderr: stderr, compiler: c, stdout: stdout}
	return s.run(ctx, args)
}

// A Session is one run of the command line, as a command sees it. An error that a
// command returns is printed, and decides the exit code.
type Session struct {
	// A failed write to Stdout fails the command, so it need not be checked.
	Stdin          io.Reader
	Stdout, Stderr io.Writer

	compiler    *Compiler
	ctx         context.Context
	binary      string    // as the user called it
	stdout      io.Writer // for a running program, which checks its own writes
	ownsProcess bool      // whether to tune the collector and handle signals

	configFile string
	goTrace    bool

	programArgs []string // what follows `--`

	started bool // whether the command line has been accepted
	status  int  // the exit code, unless there is an error
}

// Exit sets the exit code, for a command that returns no error.
func (s *Session) Exit(code int) { s.status = code }

func (s *Session) run(ctx context.Context, args []string) int {
	out := &stickyWriter{to: s.stdout}
	s.ctx, s.binary, s.Stdout = ctx, args[0], out
	err := s.execute(args[1:])
	if err = cmp.Or(out.err, err); err != nil {
		return s.report(err)
	}
	return s.status
}

func (s *Session) execute(args []string) (err error) {
	defer crash.Guard(&err)
	root := s.root()
	root.SetArgs(markScriptArgs(root, append([]string{}, args...))) // given nil, cobra would read os.Args
	command, err := root.ExecuteContextC(s.ctx)
	if missing, ok := errors.AsType[*pflag.ValueRequiredError](err); ok && missing.GetSpecifiedName() == "verify" {
		err = fmt.Errorf("%w\n%s", err, s.spell(verifyAdvice))
	}
	if err != nil && !s.started {
		return Usagef("%v\nSee `%s --help`.", err, command.CommandPath())
	}
	return err
}

func (s *Session) root() *cobra.Command {
	root := s.runCommand()
	root.Use = "$NAME [flags] FILE [-- ARGS]"
	root.Long = "$NAME compiles a $LANGUAGE program through a pipeline of small passes, and runs it.\n\n" + s.runHelp()
	root.ValidArgsFunction = s.completeCommandOrSource
	root.SilenceErrors, root.SilenceUsage = true, true
	root.SetOut(s.Stdout)
	root.SetErr(s.Stderr)
	root.PersistentPreRun = func(*cobra.Command, []string) { s.started = true }

	flags := root.PersistentFlags()
	flags.StringVar(&s.configFile, "config", "", "lay the TOML `FILE` over the built-in pipelines")
	flags.BoolVar(&s.goTrace, "go-trace", false, "show the Go stack if a pass or the compiler itself panics")

	root.AddCommand(
		s.runCommand(),
		s.checkCommand(),
		s.passesCommand(),
		s.pipelinesCommand(),
		s.explainCommand(),
		s.exploreCommand(),
		s.reduceCommand(),
		s.bisectCommand(),
		s.compareCommand(),
		s.fuzzCommand(),
		s.goldenCommand(),
	)
	s.spellHelp(root)
	if s.compiler.Customize != nil {
		s.compiler.Customize(s, root)
	}
	return root
}

// spellHelp puts the compiler's names in the help of a command and of those below it.
func (s *Session) spellHelp(command *cobra.Command) {
	for _, text := range []*string{&command.Use, &command.Short, &command.Long, &command.Example} {
		*text = s.spell(*text)
	}
	for _, child := range command.Commands() {
		s.spellHelp(child)
	}
}

func (s *Session) spell(text string) string {
	if !strings.Contains(text, "$") {
		return text
	}
	return os.Expand(text, func(name string) string {
		switch name {
		case "EXT":
			return s.compiler.Extension
		case "LANGUAGE":
			return cmp.Or(s.compiler.Language, s.compiler.Name)
		}
		return s.compiler.Name
	})
}

// notef prints a line on standard error.
func (s *Session) notef(format string, args ...any) {
	fmt.Fprintf(s.Stderr, "%s: %s\n", s.compiler.Name, fmt.Sprintf(format, args...))
}

func (s *Session) tuneForCompiling(sourceBytes int) {
	if s.ownsProcess {
		process.TuneForCompiling(sourceBytes)
	}
}

// TuneForRunning suits the collector to running a program, if the process is this command's own.
func (s *Session) TuneForRunning() {
	if s.ownsProcess {
		process.TuneForRunning()
	}
}

// Driver returns the passes, with the pipelines that --config leaves.
func (s *Session) Driver() (*Driver, error) {
	d, err := NewDriver(s.compiler)
	if err != nil {
		return d, &crash.Error{Message: err.Error()}
	}
	if s.configFile == "" {
		return d, nil
	}
	text, err := textfile.Read(s.configFile)
	if err == nil {
		d, err = d.With(s.configFile, text)
	}
	return d, asUsage(err)
}

// colour reports whether to paint what goes to w.
func colour(w io.Writer) bool {
	return os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" && isTerminal(w)
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && isatty.IsTerminal(file.Fd())
}
