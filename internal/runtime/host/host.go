// Package host connects a run to the real machine.
package host

import (
	"io"

	"github.com/hkc/hkc/internal/runtime/rt"
)

// Recording is what one run asked of its host, with the answers.
type Recording = rt.Recording

// New returns the real machine, with the given standard streams.
func New(stdin io.Reader, stdout, stderr io.Writer) rt.Host { return rt.NewHost(stdin, stdout, stderr) }

// Record returns a host that passes everything on to h, and the recording that it fills.
func Record(h rt.Host) (rt.Host, *Recording) { return rt.Record(h) }

// IsTerminal reports whether w is a character device, as a terminal is.
func IsTerminal(w io.Writer) bool { return rt.IsTerminal(w) }
