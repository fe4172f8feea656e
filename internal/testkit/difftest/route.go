package difftest

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/aymanbagabas/go-udiff"

	"github.com/hkc/hkc/internal/driver"
	"github.com/hkc/hkc/internal/emit/native"
	"github.com/hkc/hkc/irdefs/mir"
	"github.com/hkc/hkc/registry"
)

// patience is how long a run may take before it counts as endless. The VM and
// executables count no steps.
const patience = 30 * time.Second

// A Route is a way to compile and run a program.
type Route struct {
	Name string

	// Check returns nil if the route gives the outcome wanted, and otherwise
	// says how it differs or why it failed.
	Check func(ctx context.Context, text string, want Outcome) error
}

func compare(engine string, want, got Outcome, err error) error {
	switch {
	case err != nil:
		return fmt.Errorf("on %s: %w", engine, err)
	case got != want:
		return fmt.Errorf("the result differs\n%s", udiff.Unified("the oracle", engine, want.String(), got.String()))
	}
	return nil
}

// InProcess compiles by a plan, with the checker after every pass. It runs the
// result on its plain evaluator, which also tests each type that the passes
// claim, and then on the VM.
func InProcess(name string, plan *registry.Plan, observers ...registry.Observer) Route {
	return Route{name, func(ctx context.Context, text string, want Outcome) error {
		unit, err := compile(ctx, text, driver.Job{Plan: plan}, observers...)
		if err != nil {
			return err
		}
		ctx, cancel := context.WithTimeout(ctx, patience)
		defer cancel()
		got, err := execute(ctx, unit, driver.Evaluate, 10*maxSteps)
		if err := compare("the IR's evaluator", want, got, err); err != nil || plan.To != mir.IR {
			return err
		}
		got, err = execute(ctx, unit, driver.Execute, 0)
		return compare("the VM", want, got, err)
	}}
}

// Native compiles by a plan that ends in MIR, and builds and runs an executable.
func Native(name string, plan *registry.Plan) Route {
	return Route{name + ", natively", func(ctx context.Context, text string, want Outcome) error {
		unit, err := compile(ctx, text, driver.Job{Plan: plan})
		if err != nil {
			return err
		}
		got, err := buildAndRun(ctx, unit.Program.(*mir.Module))
		return compare("the executable", want, got, err)
	}}
}

func buildAndRun(ctx context.Context, m *mir.Module) (Outcome, error) {
	dir, err := os.MkdirTemp("", "hkc-difftest-")
	if err != nil {
		return Outcome{}, err
	}
	defer os.RemoveAll(dir)
	executable := filepath.Join(dir, "program.exe")
	if err := native.Build(ctx, m, native.Options{Output: executable}); err != nil {
		return Outcome{}, err
	}

	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	var stdout, stderr strings.Builder
	cmd := exec.CommandContext(ctx, executable)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Run(); cmd.ProcessState == nil {
		return Outcome{}, err
	}
	return Outcome{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}, ctx.Err()
}
