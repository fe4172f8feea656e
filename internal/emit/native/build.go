package native

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/hkc/hkc/internal/runtime"
	"github.com/hkc/hkc/irdefs/mir"
)

//go:embed support/*.go
var supportSource embed.FS

const (
	goVersion = "1.26"
	patience  = 2 * time.Second
)

// ErrNoGo says that there is no Go toolchain to build with.
var ErrNoGo = errors.New("building an executable needs Go " + goVersion + " or later on the PATH; get it from https://go.dev/dl/")

// Options says where and how to build.
type Options struct {
	// Output is the path of the executable.
	Output string
	// Env holds the variables that the program sets for its own run.
	Env map[string]string
	// Slow, if not nil, is called once, from another goroutine, if the build
	// turns out to take a while.
	Slow func()
}

// Build makes a static executable of m, for the system that GOOS and GOARCH
// name. It uses no network. If it fails, the output file stays as it was.
func Build(ctx context.Context, m *mir.Module, options Options) error {
	output, err := checkOutput(m, options.Output)
	if err != nil {
		return err
	}
	goTool, err := exec.LookPath("go")
	if err != nil {
		return ErrNoGo
	}
	// Linking beside the output makes the last step an atomic rename.
	staging, err := os.MkdirTemp(filepath.Dir(output), ".hkc-build-")
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", options.Output, errors.Unwrap(err))
	}
	defer os.RemoveAll(staging)
	module, err := os.MkdirTemp("", "hkc-build-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(module)
	if err := writeModule(module, Source(m, options.Env)); err != nil {
		return err
	}
	if options.Slow != nil {
		defer time.AfterFunc(patience, options.Slow).Stop()
	}
	staged := filepath.Join(staging, "program")
	if err := goBuild(ctx, goTool, module, staged); err != nil {
		return err
	}
	return os.Rename(staged, output)
}

// checkOutput returns the absolute path of the output, if it may be replaced.
func checkOutput(m *mir.Module, output string) (string, error) {
	if existing, err := os.Stat(output); err == nil {
		if !existing.Mode().IsRegular() {
			return "", fmt.Errorf("cannot write the executable to %s: it is not a regular file", output)
		}
		for _, f := range m.Files.Files() {
			if source, err := os.Stat(f.Name); err == nil && os.SameFile(source, existing) {
				return "", fmt.Errorf("cannot write the executable to %s: it is a source file of the program", output)
			}
		}
	}
	return filepath.Abs(output)
}

// writeModule lays out a Go module of the program and the packages that it needs.
func writeModule(dir string, program []byte) error {
	files := map[string][]byte{
		"go.mod":  []byte("module " + modulePath + "\n\ngo " + goVersion + "\n"),
		"main.go": program,
	}
	for under, source := range map[string]fs.FS{"internal/runtime": runtime.Source, "internal/emit/native": supportSource} {
		err := fs.WalkDir(source, ".", func(name string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				files[under+"/"+name], err = fs.ReadFile(source, name)
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	for name, content := range files {
		path := filepath.Join(dir, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			return err
		}
		if err := os.WriteFile(path, content, 0o600); err != nil {
			return err
		}
	}
	return nil
}

// goBuild runs the toolchain. With -trimpath, Go's cache serves the runtime to
// every later build, though each has a directory of its own.
func goBuild(ctx context.Context, goTool, module, output string) error {
	cmd := exec.CommandContext(ctx, goTool, "build", "-trimpath", "-buildvcs=false", "-gcflags=-dwarf=false", "-ldflags=-s -w", "-o", output, ".")
	cmd.Dir = module
	scratch := filepath.Join(module, "internal") // a cancelled go command leaves its files behind
	cmd.Env = append(cmd.Environ(), "CGO_ENABLED=0", "GO111MODULE=on", "GOWORK=off", "GOPROXY=off", "GOFLAGS=-mod=mod", "GOTMPDIR="+scratch)
	report, err := cmd.CombinedOutput()
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case err != nil:
		return fmt.Errorf("go build failed (%w); it needs Go %s or later:\n%s", err, goVersion, strings.TrimSpace(string(report)))
	}
	return nil
}
