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
	"github.com/hkc/hkc/internal/engine/jit"
	"github.com/hkc/hkc/internal/engine/tiered"
	"github.com/hkc/hkc/irdefs/lir"
	"github.com/hkc/hkc/registry"
	"github.com/hkc/hkc/workbench"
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

// An engine is a way to run what a plan gives.
type engine struct {
	name string
	run  driver.Engine
}

// InProcess compiles by a plan, with the checker after every pass. It runs the
// result on its plain evaluator, which also tests each type that the passes
// claim, then on the VM, and then as [MachineCode] does if the plan gives any.
func InProcess(name string, plan *registry.Plan, observers ...registry.Observer) Route {
	return onEngines(name, plan, observers, func(unit *workbench.Unit) []engine {
		engines := []engine{{"the IR's evaluator", driver.Evaluate}}
		if driver.MIR(unit) != nil {
			engines = append(engines, engine{"the VM", driver.Execute})
		}
		if plan.To == lir.Machine && jit.Tested {
			engines = append(engines, machineEngines(unit)...)
		}
		return engines
	})
}

// MachineCode compiles by a plan that gives machine code, and runs only that: from the
// start, and again after a start on the VM that ends within the first calls and rounds.
func MachineCode(name string, plan *registry.Plan) Route {
	return onEngines(name, plan, nil, machineEngines)
}

func machineEngines(unit *workbench.Unit) []engine {
	heat := 1 + len(unit.Job.Text)%20 // it varies with the program, and a find repeats it
	return []engine{
		{"the machine code", driver.Tiered(tiered.Never)},
		{fmt.Sprintf("the VM and then machine code, at a heat of %d", heat), driver.Tiered(tiered.Policy{Base: heat})},
	}
}

func onEngines(name string, plan *registry.Plan, observers []registry.Observer, engines func(*workbench.Unit) []engine) Route {
	return Route{name, func(ctx context.Context, text string, want Outcome) error {
		unit, err := driver.Compile(ctx, jobFor(text, plan, observers...))
		if err != nil {
			return err
		}
		ctx, cancel := context.WithTimeout(ctx, patience)
		defer cancel()
		for _, e := range engines(unit) {
			got, err := execute(ctx, unit, e.run, 10*maxSteps)
			if err := compare(e.name, want, got, err); err != nil {
				return err
			}
		}
		return nil
	}}
}

// Native compiles by a plan that ends in lir, and builds and runs an executable.
func Native(name string, plan *registry.Plan) Route {
	return Route{name + ", natively", func(ctx context.Context, text string, want Outcome) error {
		unit, err := jobFor(text, plan).Compile(ctx)
		if err != nil {
			return err
		}
		got, err := buildAndRun(ctx, driver.LIR(unit))
		return compare("the executable", want, got, err)
	}}
}

func buildAndRun(ctx context.Context, m *lir.Module) (Outcome, error) {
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
