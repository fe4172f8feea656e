package process

import (
	"os"
	"os/signal"
	"time"
)

// OnSignal arranges, until stop is called, that a request to end the process
// first runs cleanup on another goroutine, for timeout at most. The process then
// ends by the signal itself, which is how a shell knows to leave a loop on Ctrl-C.
// A second signal ends it at once. If a signal has arrived, stop does not return.
//
// A signal that the process was started to ignore, as under nohup, stays
// ignored. Go keeps that knowledge for SIGINT and SIGHUP only.
func OnSignal(timeout time.Duration, cleanup func()) (stop func()) {
	signals, stopped := make(chan os.Signal, 1), make(chan struct{})
	for sig := range exitStatus {
		if !signal.Ignored(sig) {
			signal.Notify(signals, sig)
		}
	}
	go func() {
		if sig, ok := <-signals; ok {
			signal.Stop(signals)
			within(timeout, cleanup)
			raise(sig)
		}
		close(stopped)
	}()
	return func() {
		signal.Stop(signals)
		close(signals)
		<-stopped
	}
}

// raise ends the process by a signal. Where a process cannot send itself one, as
// on Windows, it exits with the status that a shell would show.
func raise(sig os.Signal) {
	if self, err := os.FindProcess(os.Getpid()); err == nil && self.Signal(sig) == nil {
		time.Sleep(time.Second) // the signal may go to another thread
	}
	os.Exit(exitStatus[sig])
}
