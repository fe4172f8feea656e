package library

import (
	"errors"
	"io"
	"sync"

	"github.com/hkc/hkc/internal/runtime/rt"
)

const outputBufferSize = 32 << 10

// ClosedPipeStatus is the status that a shell shows for death by SIGPIPE.
const ClosedPipeStatus = 141

// output is the buffered standard output. It has a lock because Ctrl-C flushes
// it from another goroutine, while the program may be in an endless loop.
type output struct {
	mu      sync.Mutex
	to      io.Writer
	byLine  bool
	pending []byte
}

func (o *output) write(text, end string) {
	for len(text) > outputBufferSize { // in pieces, so that the buffer stays small
		o.write(text[:outputBufferSize], "")
		text = text[outputBufferSize:]
	}
	o.mu.Lock()
	o.pending = append(append(o.pending, text...), end...)
	full := o.byLine || len(o.pending) >= outputBufferSize
	o.mu.Unlock()
	if full {
		o.mustFlush()
	}
}

func (o *output) flush() *rt.Error {
	o.mu.Lock()
	defer o.mu.Unlock()
	if len(o.pending) == 0 {
		return nil
	}
	_, err := o.to.Write(o.pending)
	o.pending = o.pending[:0]
	return writeFailure("standard output", err)
}

func (o *output) mustFlush() {
	if err := o.flush(); err != nil {
		panic(err)
	}
}

func writeFailure(stream string, err error) *rt.Error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, io.ErrClosedPipe):
		return rt.Exit(ClosedPipeStatus)
	}
	return &rt.Error{Message: "cannot write to " + stream + ": " + reason(err), Fatal: true}
}

// Print writes the display text of v and a newline to standard output.
func (r *Runtime) Print(v rt.Value) { r.stdout.write(r.Text(v), "\n") }

// printError writes a line to standard error, after any output that precedes it.
func (r *Runtime) printError(line string) {
	r.stdout.mustFlush()
	_, err := io.WriteString(r.config.Host.Stderr(), line+"\n")
	if failure := writeFailure("standard error", err); failure != nil {
		panic(failure)
	}
}
