package workbench

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/hkc/hkc/internal/driver"
	"github.com/hkc/hkc/internal/emit/native"
	"github.com/hkc/hkc/irdefs/lir"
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
	if b.output == "-" {
		return usagef("an executable needs a name; to send it down a pipe, give -o /dev/stdout")
	}
	if err := driver.RefuseLow(file); err != nil {
		return asUsage(err)
	}
	compiler, job, err := b.plan(file, lir.IR)
	if err != nil {
		return err
	}
	if b.output == "" {
		suffix, err := native.ExeSuffix(b.ctx)
		if err != nil {
			return err
		}
		if b.output, err = defaultOutput(file, suffix, native.Signature()); err != nil {
			return err
		}
	}
	unit, err := b.compile(compiler, job, nil)
	if err != nil {
		return err
	}
	if err := b.protectSources(b.output, unit.Program.Sources()); err != nil {
		return err
	}
	options := native.Options{Output: b.output, Env: unit.Env}
	if isTerminal(b.Stderr) {
		options.Slow = func() {
			fmt.Fprintln(b.Stderr, "hkc: the first build compiles the runtime and takes a while; later ones are quick")
		}
	}
	return b.cancelOnSignal(func(ctx context.Context) error {
		return native.Build(ctx, unit.LIR(), options)
	})
}
