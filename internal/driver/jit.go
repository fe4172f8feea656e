package driver

import (
	"context"
	"errors"
	"fmt"

	"github.com/hkc/hkc/internal/engine/jit"
	"github.com/hkc/hkc/internal/engine/tiered"
	"github.com/hkc/hkc/internal/util/crash"
	"github.com/hkc/hkc/irdefs/lir"
	"github.com/hkc/hkc/workbench"
)

// JIT returns the backend that runs machine code, and fails where it cannot.
func JIT() Backend {
	return Backend{
		Name: "jit", Doc: "run machine code", Input: lir.Machine, TrustsTypes: true, Engine: RunMachineCode,
		title: "the machine code", checked: Tiered(tiered.Never),
	}
}

// RunMachineCode is the [Engine] for a unit whose plan gives machine code. A fault in a
// pass that it runs is a [*workbench.Fault].
func RunMachineCode(ctx context.Context, unit *workbench.Unit, p Process) (Result, error) {
	policy := tiered.Default
	policy.Ahead = p.Owned // the other cores of a host program are its own
	return runTiered(ctx, unit, p, policy)
}

// Tiered is [RunMachineCode] with another policy for what starts on the VM.
func Tiered(policy tiered.Policy) Engine {
	return func(ctx context.Context, unit *workbench.Unit, p Process) (Result, error) {
		return runTiered(ctx, unit, p, policy)
	}
}

func runTiered(ctx context.Context, unit *workbench.Unit, p Process, policy tiered.Policy) (result Result, err error) {
	defer crash.Guard(&err)
	code := codeOf(unit)
	if code == nil {
		return result, unavailable{&crash.Error{Message: "the program is not fit to run as machine code"}}
	}
	result.files = unit.Program.Sources()
	result.Code, result.Error, err = code(p.config(ctx, unit), policy)
	if errors.Is(err, jit.ErrRefused) {
		return result, unavailable{fmt.Errorf("%w; --backend vm does without it", err)}
	} else if err != nil {
		return result, err
	}
	return result, ctx.Err()
}

// unavailable marks an error after which another engine may be tried.
type unavailable struct{ error }

func (u unavailable) Unwrap() []error { return []error{u.error, workbench.ErrUnavailable} }

// runMachineCodeIfAllowed is the default [Engine].
func runMachineCodeIfAllowed(ctx context.Context, unit *workbench.Unit, p Process) (Result, error) {
	result, err := RunMachineCode(ctx, unit, p)
	if errors.Is(err, jit.ErrRefused) {
		return Execute(ctx, unit, p)
	}
	return result, err
}
