package jit_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/hkc/hkc"
	"github.com/hkc/hkc/internal/engine/jit"
)

func needMachineCode(t *testing.T) {
	t.Helper()
	if !jit.Tested {
		t.Skip("machine code is not the default engine on this system")
	}
}

func compile(t *testing.T, text string, options hkc.Options) *hkc.Program {
	t.Helper()
	needMachineCode(t)
	program, err := hkc.Compile(t.Context(), "test.hako", text, options)
	require.NoError(t, err)
	return program
}

// output returns what a program prints, and then the report of its error.
func output(ctx context.Context, program *hkc.Program) (string, error) {
	var stdout strings.Builder
	_, err := hkc.Run(ctx, program, hkc.Process{Stdout: &stdout})
	if failure, ok := errors.AsType[*hkc.RunError](err); ok {
		return stdout.String() + failure.Report, nil
	}
	return stdout.String(), err
}

func mustRun(t *testing.T, text string, options hkc.Options) string {
	t.Helper()
	got, err := output(t.Context(), compile(t, text, options))
	require.NoError(t, err)
	return got
}

// asOnTheVM runs a program on both engines, and returns the output that they share.
func asOnTheVM(t *testing.T, text string) string {
	t.Helper()
	got := mustRun(t, text, hkc.Options{})
	require.Equal(t, mustRun(t, text, hkc.Options{VM: true}), got)
	return got
}
