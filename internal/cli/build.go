package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hkc/hkc/internal/emit/native"
	"github.com/hkc/hkc/internal/runtime/host"
	"github.com/hkc/hkc/internal/runtime/process"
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
	if host.IsTerminal(b.Stderr) {
		options.Slow = func() {
			fmt.Fprintln(b.Stderr, "hkc: the first build compiles the runtime and takes a while; later ones are quick")
		}
	}
	return b.cancelOnSignal(func(ctx context.Context) error {
		return native.Build(ctx, unit.MIR(), options)
	})
}

// cancelOnSignal runs work that has scratch files to remove. A signal cancels
// it, and ends the process once it has returned.
func (s *session) cancelOnSignal(work func(context.Context) error) error {
	ctx, cancel := context.WithCancel(s.ctx)
	defer cancel()
	returned := make(chan struct{})
	if s.OwnsProcess {
		defer process.OnSignal(func() { cancel(); <-returned })()
	}
	defer close(returned)
	return work(ctx)
}

// executableName names an executable in the working directory, as `go build` does.
func executableName(file string) string {
	name := strings.TrimSuffix(filepath.Base(file), filepath.Ext(file))
	if cmp.Or(os.Getenv("GOOS"), runtime.GOOS) == "windows" {
		name += ".exe"
	}
	return name
}
