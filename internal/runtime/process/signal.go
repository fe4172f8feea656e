package process

import (
	"os"
	"os/signal"
	"slices"
	"sync"
	"time"
)

// A cleanup is what [OnSignal] was given.
type cleanup struct {
	run     func()
	timeout time.Duration
}

// listener is the one subscription to signals. A signal takes its lock and never gives it back.
var listener struct {
	sync.Mutex
	users    int
	cleanups []*cleanup
	stop     func()
}

// OnSignal arranges, until stop is called, that a request to end the process
// first runs cleanup on another goroutine, for timeout at most. The process then
// ends by the signal itself, which is how a shell knows to leave a loop on Ctrl-C.
// A second signal ends it at once. While a signal is being handled, stop does not return.
//
// A signal that the process was started to ignore, as under nohup, stays
// ignored. Go keeps that knowledge for SIGINT and SIGHUP only.
func OnSignal(timeout time.Duration, run func()) (stop func()) {
	own := &cleanup{run, timeout}
	listener.Lock()
	defer listener.Unlock()
	if listener.users++; listener.users == 1 {
		listener.stop = listen()
	}
	listener.cleanups = append(listener.cleanups, own)
	return func() {
		listener.Lock()
		listener.cleanups = slices.DeleteFunc(listener.cleanups, func(c *cleanup) bool { return c == own })
		stop := func() {}
		if listener.users--; listener.users == 0 {
			stop = listener.stop
		}
		listener.Unlock()
		stop()
	}
}

// KeepListening is for a process that will run one program and end. Subscribing to signals
// starts threads, and with unsubscribing takes a tenth of the time of a short run. This does
// the first in the background, and the second never.
func KeepListening() { go OnSignal(0, func() {}) }

// listen subscribes to the signals. If one has arrived, stop does not return.
func listen() (stop func()) {
	signals, stopped := make(chan os.Signal, 1), make(chan struct{})
	for sig := range exitStatus {
		if !signal.Ignored(sig) {
			signal.Notify(signals, sig)
		}
	}
	go func() {
		if sig, ok := <-signals; ok {
			listener.Lock()
			signal.Stop(signals)
			for _, c := range slices.Backward(listener.cleanups) {
				within(c.timeout, c.run)
			}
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
