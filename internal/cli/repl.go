package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"

	"github.com/mattn/go-isatty"
	"github.com/spf13/cobra"

	"github.com/hkc/hkc/internal/driver"
	"github.com/hkc/hkc/internal/front/loader"
	"github.com/hkc/hkc/internal/runtime/host"
	"github.com/hkc/hkc/internal/runtime/library"
	"github.com/hkc/hkc/internal/tools/repl"
	"github.com/hkc/hkc/workbench"
)

func newREPLCommand(s *workbench.Session, externs library.Externs) *cobra.Command {
	return &cobra.Command{
		Use:   "repl",
		Short: "Type Hakorune a line at a time, and see each value",
		Args:  cobra.NoArgs,
		RunE:  func(command *cobra.Command, _ []string) error { return runREPL(command.Context(), s, externs) },
	}
}

func runREPL(ctx context.Context, s *workbench.Session, externs library.Externs) (err error) {
	p := s.Process()
	r := &repl.REPL{
		Host: host.New(p.Stdin, p.Stdout, p.Stderr), Colour: p.Colour, Interruptible: context.WithCancel,
		Options: loader.Options{Root: os.Getenv("NYASH_ROOT"), Externs: driver.Declarations(externs)},
	}
	if p.Owned {
		r.Interruptible = func(ctx context.Context) (context.Context, context.CancelFunc) {
			return signal.NotifyContext(ctx, os.Interrupt)
		}
	}
	if p.Owned && p.Terminal && isatty.IsTerminal(os.Stdin.Fd()) {
		if r.Terminal, err = repl.OpenTerminal(historyFile()); err != nil {
			return err
		}
		defer func() { err = cmp.Or(err, r.Terminal.Close()) }()
		fmt.Fprintln(p.Stdout, "Hakorune. Type .help for help, and Ctrl-D to end.")
	}
	s.TuneForRunning()
	code, err := r.Run(externs.In(ctx))
	s.Exit(code)
	return err
}

// historyFile returns "" if the user has no cache folder.
func historyFile() string {
	if dir, err := os.UserCacheDir(); err == nil && filepath.IsAbs(dir) {
		return filepath.Join(dir, "hkc", "repl", "history")
	}
	return ""
}
