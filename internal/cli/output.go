package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"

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
	return atomicfile.Write(path, []byte(text))
}

// protectInputs refuses an output path that is the configuration or one of a
// program's files.
func (s *session) protectInputs(path string, files *source.Set) error {
	output, err := os.Stat(path)
	if err != nil {
		return nil
	}
	inputs := []string{s.configFile}
	for _, file := range files.Files() {
		inputs = append(inputs, file.Name)
	}
	for _, name := range inputs {
		if input, err := os.Stat(name); err == nil && os.SameFile(input, output) {
			return usagef("the output %s would overwrite the input %s", path, name)
		}
	}
	return nil
}
