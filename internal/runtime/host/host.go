// Package host connects a run to the world outside: the real machine's streams,
// files, clock and variables, and a tap on the requests for them.
package host

import (
	"bufio"
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"os"
	"strings"
	"time"

	"github.com/hkc/hkc/internal/runtime/addrspace"
	"github.com/hkc/hkc/internal/runtime/library"
	"github.com/hkc/hkc/internal/runtime/process"
	"github.com/hkc/hkc/internal/runtime/rt"
)

func init() { rt.CanAllocate = addrspace.Fits }

// New returns the real machine, with the given standard streams. A nil
// stream is empty, or discards what is written.
func New(stdin io.Reader, stdout, stderr io.Writer) library.Host {
	if stdin == nil {
		stdin = strings.NewReader("")
	}
	if stdout == nil {
		stdout = io.Discard
	}
	if stderr == nil {
		stderr = io.Discard
	}
	return &osHost{stdin: bufio.NewReader(stdin), stdout: stdout, stderr: stderr}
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

// A stream reports a closed pipe in the same way on every system.
type stream struct{ to io.Writer }

func (s stream) Write(p []byte) (int, error) {
	n, err := s.to.Write(p)
	if process.IsClosedPipe(err) {
		err = io.ErrClosedPipe
	}
	return n, err
}

type osHost struct {
	stdin          *bufio.Reader
	stdout, stderr io.Writer
	files
}

func (h *osHost) Stdout() io.Writer                 { return stream{h.stdout} }
func (h *osHost) Stderr() io.Writer                 { return stream{h.stderr} }
func (h *osHost) Interactive() bool                 { return IsTerminal(h.stdout) }
func (h *osHost) Getenv(name string) (string, bool) { return os.LookupEnv(name) }
func (h *osHost) Now() int64                        { return time.Now().UnixMilli() }
func (h *osHost) Seed() uint64                      { return rand.Uint64() }

func (h *osHost) ZoneOffset(seconds int64) int64 {
	_, offset := time.Unix(seconds, 0).Zone()
	return int64(offset)
}

func (h *osHost) ReadLine() (string, error) {
	line, err := h.stdin.ReadString('\n')
	if err != nil && (line == "" || !errors.Is(err, io.EOF)) {
		return "", err
	}
	return strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r"), nil
}

func (h *osHost) Sleep(ctx context.Context, ms int64) {
	select {
	case <-time.After(time.Duration(ms) * time.Millisecond):
	case <-ctx.Done():
	}
}
