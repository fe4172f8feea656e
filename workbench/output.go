package workbench

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/hkc/hkc/internal/runtime/process"
	"github.com/hkc/hkc/internal/util/atomicfile"
	"github.com/hkc/hkc/irdefs/source"
)

// A stickyWriter remembers its first error, so that a command can print freely
// and the failure still decides the exit code.
type stickyWriter struct {
	to  io.Writer
	err error
}

func (w *stickyWriter) Write(p []byte) (int, error) {
	if w.err != nil {
		return 0, w.err
	}
	n, err := w.to.Write(p)
	if err != nil {
		w.err = fmt.Errorf("cannot write to standard output: %w", cmp.Or(errors.Unwrap(err), err))
	}
	return n, w.err
}

// deliver writes a command's product to a file, whole or not at all. An empty
// path or "-" stands for standard output.
func (s *session) deliver(path, text string) error {
	if path == "" || path == "-" {
		_, err := io.WriteString(s.out, text)
		return err
	}
	return s.cancelOnSignal(func(context.Context) error { return atomicfile.Write(path, []byte(text)) })
}

// cleanupTimeout is how long a signal waits for scratch files to be removed.
const cleanupTimeout = 3 * time.Second

// cancelOnSignal runs work that has scratch files to remove. A signal cancels
// it, and ends the process once it has returned.
func (s *session) cancelOnSignal(work func(context.Context) error) error {
	ctx, cancel := context.WithCancel(s.ctx)
	defer cancel()
	returned := make(chan struct{})
	if s.OwnsProcess {
		defer process.OnSignal(cleanupTimeout, func() { cancel(); <-returned })()
	}
	defer close(returned)
	return work(ctx)
}

// protectInputs refuses an output path that is a file that the command reads:
// the configuration, standard input, one of the program's files or one of the
// others. It also refuses any TOML file, which may be a manifest.
func (s *session) protectInputs(path string, files *source.Set, others ...string) error {
	output, err := os.Stat(path)
	if err != nil || !output.Mode().IsRegular() {
		return nil
	}
	inputs := append(others, s.configFile)
	for _, file := range files.Files() {
		inputs = append(inputs, file.Name)
	}
	for _, name := range inputs {
		if input, err := s.statInput(name); err == nil && os.SameFile(input, output) {
			return usagef("the output %s would overwrite the input %s", path, name)
		}
	}
	return protectKind(path, ".toml", "a manifest or a configuration")
}

func (s *session) statInput(name string) (os.FileInfo, error) {
	if stdin, ok := s.Stdin.(*os.File); ok && name == stdinName {
		return stdin.Stat()
	}
	return os.Stat(name)
}

// protectSources is [session.protectInputs] for a command that writes no
// Hakorune source, and so has no reason to replace any.
func (s *session) protectSources(path string, files *source.Set) error {
	return cmp.Or(s.protectInputs(path, files), protectKind(path, ".hako", "Hakorune source"))
}

// protectKind refuses an existing file, or a link to one, with an extension.
func protectKind(path, extension, kind string) error {
	target, err := filepath.EvalSymlinks(path)
	if err == nil && (strings.EqualFold(filepath.Ext(path), extension) || strings.EqualFold(filepath.Ext(target), extension)) {
		return usagef("the output %s would overwrite %s", path, kind)
	}
	return nil
}

// defaultOutput names an output in the working directory after a source file.
// The user has not asked for that name, so a file that has it is replaced only if
// it holds the signature of an earlier output.
func defaultOutput(file, suffix string, signature []byte) (string, error) {
	const maxOutput = 256 << 20 // a larger file is not read, and counts as someone else's
	if file == "-" {
		return "", usagef("a program on standard input has no name; give the output one with -o")
	}
	name := strings.TrimSuffix(filepath.Base(file), filepath.Ext(file)) + suffix
	info, err := os.Stat(name)
	if err != nil {
		return name, nil
	}
	if info.Mode().IsRegular() && info.Size() <= maxOutput {
		if content, err := os.ReadFile(name); err == nil && bytes.Contains(content, signature) {
			return name, nil
		}
	}
	return "", usagef("%s exists, and is not an earlier output of this command; name the output with -o", name)
}
