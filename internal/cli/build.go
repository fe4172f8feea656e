package cli

import (
	"cmp"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/hkc/hkc/internal/driver"
	"github.com/hkc/hkc/internal/emit/native"
	"github.com/hkc/hkc/internal/runtime/rt"
	"github.com/hkc/hkc/irdefs/mir"
)

type buildCommand struct {
	*watch
	output string
}

func (s *session) buildCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "build [flags] FILE",
		Short: "Make a native executable, with the Go toolchain",
		Example: `  hkc build prog.hako                       makes ./prog
  GOOS=windows hkc build -o p.exe prog.hako`,
		Args: cobra.ExactArgs(1),
	}
	b := &buildCommand{watch: s.watch(command)}
	command.RunE = func(_ *cobra.Command, args []string) error { return b.run(args[0]) }
	command.Flags().StringVarP(&b.output, "output", "o", "", "name the executable `EXE`, not after FILE")
	return command
}

func (b *buildCommand) run(file string) error {
	if b.output == "" && file == "-" {
		return usagef("a program on standard input has no name; give the executable one with -o")
	}
	compiler, job, err := b.plan(file, mir.IR)
	if err != nil {
		return err
	}
	unit, err := b.compile(compiler, job, nil)
	if err != nil {
		return err
	}
	options := native.Options{Output: cmp.Or(b.output, executableName(file)), Env: unit.Env}
	if err := b.protectInputs(options.Output, unit.Program.Sources()); err != nil {
		return err
	}
	if rt.IsTerminal(b.Stderr) {
		options.Slow = func() {
			fmt.Fprintln(b.Stderr, "hkc: the first build compiles the runtime and takes a while; later ones are quick")
		}
	}
	if !b.OwnsProcess {
		return native.Build(b.ctx, unit.Program.(*mir.Module), options)
	}
	// A signal cancels the build, which then removes its scratch files.
	interrupted, stop := signal.NotifyContext(b.ctx, os.Interrupt)
	defer stop()
	ended, stop := signal.NotifyContext(interrupted, syscall.SIGTERM)
	defer stop()
	switch err := native.Build(ended, unit.Program.(*mir.Module), options); {
	case interrupted.Err() != nil:
		b.status = rt.InterruptedStatus
	case ended.Err() != nil:
		b.status = rt.TerminatedStatus
	default:
		return err
	}
	return nil
}

// executableName names an executable in the working directory, as `go build` does.
func executableName(file string) string {
	name := strings.TrimSuffix(filepath.Base(file), filepath.Ext(file))
	if cmp.Or(os.Getenv("GOOS"), runtime.GOOS) == "windows" {
		name += ".exe"
	}
	return name
}

func goSource(unit *driver.Unit) (string, error) {
	return string(native.Source(unit.Program.(*mir.Module), unit.Env)), nil
}
