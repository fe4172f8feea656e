package driver

import (
	"context"
	"errors"
	"fmt"

	"github.com/hkc/hkc/internal/engine/jit"
	"github.com/hkc/hkc/internal/engine/tiered"
	"github.com/hkc/hkc/irdefs/lir"
)

// JIT returns the backend that runs machine code, and fails where it cannot.
func JIT() Backend {
	return Backend{Name: "jit", Doc: "run machine code", Input: lir.Machine, TrustsTypes: true, Engine: RunMachineCode}
}

// RunMachineCode is the [Engine] for a unit that [Unit.HasMachineCode]. A fault in a
// pass that it runs is a [*Fault].
func RunMachineCode(ctx context.Context, unit *Unit, p Process) (Result, error) {
	return runTiered(ctx, unit, p, tiered.Default)
}

// Tiered is [RunMachineCode] with another policy for what starts on the VM.
func Tiered(policy tiered.Policy) Engine {
	return func(ctx context.Context, unit *Unit, p Process) (Result, error) {
		return runTiered(ctx, unit, p, policy)
	}
}

func runTiered(ctx context.Context, unit *Unit, p Process, policy tiered.Policy) (result Result, err error) {
	defer Guard(&err)
	if !unit.HasMachineCode() {
		return result, &Crash{Message: "the program is not fit to run as machine code"}
	}
	result.files = unit.Program.Sources()
	result.Code, result.Error, err = unit.code(p.config(ctx, unit), policy)
	if errors.Is(err, jit.ErrRefused) {
		return result, fmt.Errorf("%w; --backend vm does without it", err)
	} else if err != nil {
		return result, err
	}
	return result, ctx.Err()
}

// runMachineCodeIfAllowed is the default [Engine].
func runMachineCodeIfAllowed(ctx context.Context, unit *Unit, p Process) (Result, error) {
	result, err := RunMachineCode(ctx, unit, p)
	if errors.Is(err, jit.ErrRefused) {
		return Execute(ctx, unit, p)
	}
	return result, err
}
