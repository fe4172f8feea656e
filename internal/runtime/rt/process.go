package rt

import (
	"io"
	"os"
	"os/signal"
	"syscall"
	"time"
)

// watchProcess ends the process on Ctrl-C, SIGTERM or a lack of memory, with
// pending output written out, until stop is called.
func (r *Runtime) watchProcess() (stop func()) {
	signals, done := make(chan os.Signal, 1), make(chan struct{})
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	var ticks <-chan time.Time
	if _, limited := addressRoom(); limited {
		ticks = time.Tick(2 * time.Millisecond)
	}
	go func() {
		for {
			select {
			case sig := <-signals:
				if sig == os.Interrupt {
					r.endProcess(InterruptedStatus, "")
				}
				r.endProcess(TerminatedStatus, "")
			case <-ticks:
				if roomIsExhausted() {
					r.endProcess(1, NewError(outOfMemory).Render(nil, r.config.Colour))
				}
			case <-done:
				return
			}
		}
	}()
	return func() {
		signal.Stop(signals)
		close(done)
	}
}

func (r *Runtime) endProcess(status int, report string) {
	// The flush blocks if nobody reads the output.
	time.AfterFunc(time.Second, func() { os.Exit(status) })
	_ = r.stdout.flush() // the status already tells of a failure
	_, _ = io.WriteString(os.Stderr, report)
	os.Exit(status)
}
