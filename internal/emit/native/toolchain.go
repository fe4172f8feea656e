package native

import (
	"context"
	"errors"
	"fmt"
	"go/version"
	"os/exec"
	"path/filepath"
	"strings"
)

const goVersion = "1.26"

// ErrNoGo says that there is no Go toolchain to build with.
var ErrNoGo = errors.New("building an executable needs Go " + goVersion + " or later on the PATH; get it from https://go.dev/dl/")

// ExeSuffix returns what ends the name of an executable on the target system. It
// asks Go, since the target may have been set by `go env -w`.
func ExeSuffix(ctx context.Context) (string, error) { return goEnv(ctx, "GOEXE") }

// goEnv returns a setting of the installed toolchain.
func goEnv(ctx context.Context, name string) (string, error) {
	return runGo(ctx, "", []string{"GOTOOLCHAIN=local"}, "env", name)
}

// goBuild builds the module in a folder, whose path must be absolute. With
// -trimpath, Go's cache serves the runtime to every later build, though each has
// a folder of its own.
func goBuild(ctx context.Context, module, output string) error {
	scratch := filepath.Join(module, "internal") // a cancelled go command leaves its files behind
	env := []string{"CGO_ENABLED=0", "GO111MODULE=on", "GOWORK=off", "GOPROXY=off", "GOFLAGS=-mod=mod", "GOTMPDIR=" + scratch, "TMPDIR=" + scratch}
	_, err := runGo(ctx, module, env, "build", "-trimpath", "-buildvcs=false", "-gcflags=-dwarf=false", "-ldflags=-s -w", "-o", output, ".")
	if err != nil {
		if found, _ := goEnv(ctx, "GOVERSION"); version.IsValid(found) && version.Compare(found, "go"+goVersion) < 0 {
			return fmt.Errorf("the installed Go is %s, and %w", found, ErrNoGo)
		}
	}
	return err
}

// runGo runs the go command with some more variables, and returns what it prints.
func runGo(ctx context.Context, dir string, env []string, args ...string) (string, error) {
	var report strings.Builder
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir, cmd.Stderr = dir, &report
	cmd.Env = append(cmd.Environ(), env...)
	output, err := cmd.Output()
	switch {
	case cmd.Err != nil:
		return "", ErrNoGo
	case ctx.Err() != nil:
		return "", ctx.Err()
	case err != nil:
		return "", fmt.Errorf("go %s failed (%w):\n%s", args[0], err, strings.TrimSpace(report.String()))
	}
	return strings.TrimSpace(string(output)), nil
}
