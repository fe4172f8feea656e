package rt

import (
	"bufio"
	"context"
	"errors"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"strings"
	"time"
)

// Host is everything outside the program that it can see or change.
type Host interface {
	Stdout() io.Writer
	Stderr() io.Writer
	// Interactive reports whether a person is watching standard output.
	Interactive() bool
	// ReadLine returns the next line of input without its ending, or io.EOF.
	ReadLine() (string, error)

	Getenv(name string) (string, bool)
	// Now returns Unix time in milliseconds.
	Now() int64
	Sleep(ctx context.Context, ms int64)
	// Seed returns a fresh seed for random numbers.
	Seed() uint64

	Exists(path string) bool
	// Open opens a file in mode "r", "w" or "a", and returns a handle.
	Open(path, mode string) (int, error)
	// Read returns the rest of an open file.
	Read(handle int) (string, error)
	// Write writes at once, so that nothing is lost if the file is never closed.
	Write(handle int, data string) error
	Close(handle int) error
	// CloseAll closes the files that the program left open.
	CloseAll()
}

// NewHost returns the real machine, with the given standard streams. A nil
// stream is empty, or discards what is written.
func NewHost(stdin io.Reader, stdout, stderr io.Writer) Host {
	if stdin == nil {
		stdin = strings.NewReader("")
	}
	if stdout == nil {
		stdout = io.Discard
	}
	if stderr == nil {
		stderr = io.Discard
	}
	return &osHost{stdin: bufio.NewReader(stdin), stdout: stdout, stderr: stderr, files: map[int]*os.File{}}
}

// IsTerminal reports whether w is a character device, as a terminal is.
func IsTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	if !ok {
		return false
	}
	info, err := file.Stat()
	if err != nil || info.Mode()&os.ModeCharDevice == 0 {
		return false
	}
	null, err := os.Stat(os.DevNull)
	return err != nil || !os.SameFile(info, null)
}

type osHost struct {
	stdin          *bufio.Reader
	stdout, stderr io.Writer
	files          map[int]*os.File
	opened         int
}

func (h *osHost) Stdout() io.Writer                 { return h.stdout }
func (h *osHost) Stderr() io.Writer                 { return h.stderr }
func (h *osHost) Interactive() bool                 { return IsTerminal(h.stdout) }
func (h *osHost) Getenv(name string) (string, bool) { return os.LookupEnv(name) }
func (h *osHost) Now() int64                        { return time.Now().UnixMilli() }
func (h *osHost) Seed() uint64                      { return rand.Uint64() }

func (h *osHost) ReadLine() (string, error) {
	line, err := h.stdin.ReadString('\n')
	if err != nil && (line == "" || !errors.Is(err, io.EOF)) {
		return "", err
	}
	return strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r"), nil
}

func (h *osHost) Sleep(ctx context.Context, ms int64) {
	const longest = 1 << 40 // 35 years; far more would overflow a Duration
	select {
	case <-time.After(time.Duration(min(max(ms, 0), longest)) * time.Millisecond):
	case <-ctx.Done():
	}
}

func (h *osHost) Exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func (h *osHost) Open(path, mode string) (int, error) {
	flags := os.O_RDONLY
	switch mode {
	case "w":
		flags = os.O_WRONLY | os.O_CREATE | os.O_TRUNC
	case "a":
		flags = os.O_WRONLY | os.O_CREATE | os.O_APPEND
	}
	file, err := os.OpenFile(path, flags, 0o666)
	if err != nil {
		return 0, err
	}
	h.opened++
	h.files[h.opened] = file
	return h.opened, nil
}

func (h *osHost) Read(handle int) (string, error) {
	var text strings.Builder
	if n, err := io.Copy(&text, io.LimitReader(h.files[handle], MaxStringLength+1)); err != nil {
		return "", err
	} else if n > MaxStringLength {
		return "", stringTooLong()
	}
	return text.String(), nil
}

func (h *osHost) Write(handle int, data string) error {
	_, err := h.files[handle].WriteString(data)
	return err
}

func (h *osHost) Close(handle int) error {
	defer delete(h.files, handle)
	return h.files[handle].Close()
}

func (h *osHost) CloseAll() {
	for handle := range h.files {
		_ = h.Close(handle) // every write has reported its own result
	}
}

// reason returns the cause of a host error, without Go's "open path:" prefix.
func reason(err error) string {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return err.Error()
}
