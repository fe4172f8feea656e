package driver

import (
	"bytes"
	"context"
	"io"
	"time"

	"github.com/hkc/hkc/internal/runtime/host"
	"github.com/hkc/hkc/internal/runtime/library"
	"github.com/hkc/hkc/internal/util/crash"
)

// writeGrace is how long a write may still take once its context has ended, so
// that a cancelled program keeps the output that it has printed.
const writeGrace = time.Second

// CancellableHost returns the real machine with the given streams, any of which
// may be nil. Once ctx has ended, a stream that blocks fails with ctx's error.
//
// Go cannot interrupt a Read or a Write, so each runs on a goroutine of its own,
// with its own buffer, and is left behind if it doesn't return.
func CancellableHost(ctx context.Context, stdin io.Reader, stdout, stderr io.Writer) library.Host {
	if ctx.Done() == nil {
		return host.New(stdin, stdout, stderr)
	}
	if stdin != nil {
		stdin = cancellableReader{ctx, stdin}
	}
	h := host.New(stdin, stdout, stderr)
	return cancellableHost{h, &cancellableWriter{ctx: ctx, to: h.Stdout()}, &cancellableWriter{ctx: ctx, to: h.Stderr()}}
}

// A cancellableHost leaves the plain streams to the host within, which tests
// whether they are terminals.
type cancellableHost struct {
	library.Host
	stdout, stderr io.Writer
}

func (h cancellableHost) Stdout() io.Writer { return h.stdout }
func (h cancellableHost) Stderr() io.Writer { return h.stderr }

type cancellableReader struct {
	ctx  context.Context
	from io.Reader
}

func (r cancellableReader) Read(p []byte) (int, error) {
	if err := r.ctx.Err(); err != nil {
		return 0, err
	}
	buffer := make([]byte, len(p))
	select {
	case done := <-startTransfer(r.from.Read, buffer):
		return copy(p, buffer[:done.n]), done.err
	case <-r.ctx.Done():
		return 0, r.ctx.Err()
	}
}

type cancellableWriter struct {
	ctx       context.Context
	to        io.Writer
	abandoned bool // a write is still in progress, so no other may start
}

func (w *cancellableWriter) Write(p []byte) (int, error) {
	if w.abandoned {
		return 0, w.ctx.Err()
	}
	finished := startTransfer(w.to.Write, bytes.Clone(p))
	select {
	case done := <-finished:
		return done.n, done.err
	case <-w.ctx.Done():
	}
	select {
	case done := <-finished:
		return done.n, done.err
	case <-time.After(writeGrace):
		w.abandoned = true
		return 0, w.ctx.Err()
	}
}

// A transfer is the result of a Read or a Write.
type transfer struct {
	n   int
	err error
}

func startTransfer(readOrWrite func([]byte) (int, error), buffer []byte) <-chan transfer {
	finished := make(chan transfer, 1)
	go func() {
		var done transfer
		defer func() { finished <- done }()
		defer crash.Guard(&done.err)
		done.n, done.err = readOrWrite(buffer)
	}()
	return finished
}
