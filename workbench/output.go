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
func (s *Session) deliver(path, text string) error {
	if path == "" || path == "-" {
		_, err := io.WriteString(s.Stdout, text)
		return err
	}
	return s.CancelOnSignal(func(context.Context) error { return atomicfile.Write(path, []byte(text)) })
}

// cleanupTimeout is how long a signal waits for scratch files to be removed.
const cleanupTimeout = 3 * time.Second

// CancelOnSignal runs work that has scratch files to remove. A signal cancels
// it, and ends the process once it has returned.
func (s *Session) CancelOnSignal(work func(context.Context) error) error {
	ctx, cancel := context.WithCancel(s.ctx)
	defer cancel()
	returned := make(chan struct{})
	if s.ownsProcess {
		defer process.OnSignal(cleanupTimeout, func() { cancel(); <-returned })()
	}
	defer close(returned)
	return work(ctx)
}

// protectInputs refuses an output path that is a file that the command reads:
// the configuration, standard input, one of the program's files or one of the
// others. It also refuses any TOML file, which may be a manifest.
func (s *Session) protectInputs(path string, files *source.Set, others ...string) error {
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
			return Usagef("the output %s would overwrite the input %s", path, name)
		}
	}
	return protectKind(path, ".toml", "a manifest or a configuration")
}

func (s *Session) statInput(name string) (os.FileInfo, error) {
	if stdin, ok := s.Stdin.(*os.File); ok && name == stdinName {
		return stdin.Stat()
	}
	return os.Stat(name)
}

// Protect refuses an output path that is one of a unit's files, or any other source or TOML file.
func (s *Session) Protect(path string, unit *Unit) error {
	return cmp.Or(s.protectInputs(path, unit.Program.Sources()), protectKind(path, s.compiler.Extension, s.spell("$LANGUAGE source")))
}

// protectKind refuses an existing file, or a link to one, with an extension.
func protectKind(path, extension, kind string) error {
	target, err := filepath.EvalSymlinks(path)
	if err == nil && (strings.EqualFold(filepath.Ext(path), extension) || strings.EqualFold(filepath.Ext(target), extension)) {
		return Usagef("the output %s would overwrite %s", path, kind)
	}
	return nil
}

// OutputName names an output in the working directory after a source file.
// The user has not asked for that name, so a file that has it is replaced only if
// it holds the signature of an earlier output.
func OutputName(file, suffix string, signature []byte) (string, error) {
	const maxOutput = 256 << 20 // a larger file is not read, and counts as someone else's
	if file == "-" {
		return "", Usagef("a program on standard input has no name; give the output one with -o")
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
	return "", Usagef("%s exists, and is not an earlier output of this command; name the output with -o", name)
}
