package native

import (
	"context"
	"embed"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/hkc/hkc/internal/runtime"
	"github.com/hkc/hkc/internal/util/atomicfile"
	"github.com/hkc/hkc/irdefs/builtin"
	"github.com/hkc/hkc/irdefs/lir"
)

//go:embed support/*.go
var supportSource embed.FS

// patience is how long a build runs before it counts as slow.
const patience = 2 * time.Second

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
func Build(ctx context.Context, m *lir.Module, options Options) error {
	executable, err := link(ctx, Source(m, options.Env), options.Slow)
	if err != nil {
		return err
	}
	return atomicfile.WriteExecutable(options.Output, executable)
}

// link returns the executable of a Go program, which it builds in a temporary folder.
func link(ctx context.Context, program []byte, slow func()) ([]byte, error) {
	temp, err := filepath.Abs(os.TempDir()) // the go command runs in another folder
	if err != nil {
		return nil, err
	}
	module, err := os.MkdirTemp(temp, "hkc-build-")
	if err != nil {
		return nil, fmt.Errorf("cannot make a folder to build in: %w", err)
	}
	defer os.RemoveAll(module)
	if err := writeModule(module, program); err != nil {
		return nil, err
	}
	if slow != nil {
		defer time.AfterFunc(patience, slow).Stop()
	}
	output := filepath.Join(module, "program")
	if err := goBuild(ctx, module, output); err != nil {
		return nil, err
	}
	return os.ReadFile(output)
}

// Signature returns some bytes that every executable from [Build] holds: the line
// in which Go records its main package. They are put together at run time, so
// that hkc's own executable lacks them.
func Signature() []byte { return fmt.Appendf(nil, "path\t%s\n", modulePath) }

// writeModule lays out a Go module of the program and the packages that it needs.
func writeModule(dir string, program []byte) error {
	files := map[string][]byte{
		"go.mod":  []byte("module " + modulePath + "\n\ngo " + goVersion + "\n"),
		"main.go": program,
	}
	sources := map[string]fs.FS{
		"internal/runtime": runtime.Source, "internal/util/atomicfile": atomicfile.Source, "irdefs/builtin": builtin.Source,
		"internal/emit/native": supportSource,
	}
	for under, source := range sources {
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
