package cli

import (
	"cmp"
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/hkc/hkc/internal/driver"
	"github.com/hkc/hkc/internal/emit/native"
	"github.com/hkc/hkc/internal/runtime/host"
	"github.com/hkc/hkc/irdefs/lir"
	"github.com/hkc/hkc/workbench"
)

type buildCommand struct {
	*workbench.Session
	flags  *workbench.Flags
	output string
}

func newBuildCommand(s *workbench.Session) *cobra.Command {
	command := &cobra.Command{
		Use:   "build [flags] FILE",
		Short: "Make a native executable, with the Go toolchain",
		Example: `  hkc build prog.hako                       makes ./prog
  GOOS=windows hkc build -o p.exe prog.hako`,
		Args: cobra.ExactArgs(1),
	}
	b := &buildCommand{Session: s, flags: s.Flags(command)}
	command.RunE = func(_ *cobra.Command, args []string) error { return b.run(command.Context(), args[0]) }
	command.Flags().StringVarP(&b.output, "output", "o", "", "name the executable `EXE`, not after FILE")
	return command
}

func (b *buildCommand) run(ctx context.Context, file string) error {
	if b.output == "-" {
		return workbench.Usagef("an executable needs a name; to send it down a pipe, give -o /dev/stdout")
	}
	job, err := b.flags.Job(file, workbench.Choice{To: lir.IR})
	if job.Driver != nil && job.Driver.Runnable(file) != nil {
		return workbench.Usagef("%w", job.Driver.Runnable(file))
	} else if err != nil {
		return err
	}
	if b.output == "" {
		suffix, err := native.ExeSuffix(ctx)
		if err != nil {
			return err
		}
		if b.output, err = workbench.OutputName(file, suffix, native.Signature()); err != nil {
			return err
		}
	}
	unit, err := b.flags.Compile(job)
	if err != nil {
		return err
	}
	if err := cmp.Or(native.RefuseExterns(driver.LIR(unit)), b.Protect(b.output, unit)); err != nil {
		return err
	}
	options := native.Options{Output: b.output, Env: unit.Env}
	if host.IsTerminal(b.Stderr) {
		options.Slow = func() {
			fmt.Fprintln(b.Stderr, "hkc: the first build compiles the runtime and takes a while; later ones are quick")
		}
	}
	return b.CancelOnSignal(func(ctx context.Context) error {
		return native.Build(ctx, driver.LIR(unit), options)
	})
}
