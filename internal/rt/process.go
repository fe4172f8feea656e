package rt

import (
	"os"
	"os/signal"
	"syscall"
	"time"
)

// flushOnInterrupt makes Ctrl-C and SIGTERM write out pending output before they
// end the process, until stop is called.
func (r *Runtime) flushOnInterrupt() (stop func()) {
	signals, done := make(chan os.Signal, 1), make(chan struct{})
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	go func() {
		select {
		case sig := <-signals:
			status := interruptedStatus
			if sig != os.Interrupt {
				status = terminatedStatus
			}
			// The flush blocks if nobody reads the output.
			time.AfterFunc(time.Second, func() { os.Exit(status) })
			_ = r.stdout.flush() // the status already tells of a failure
			os.Exit(status)
		case <-done:
		}
	}()
	return func() {
		signal.Stop(signals)
		close(done)
	}
}
