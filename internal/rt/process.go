package rt

import (
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"syscall"
	"time"
)

// TuneProcess sets up Go's collector and stack limit for a process that runs
// one Hakorune program. Only a main function should call it.
func TuneProcess() {
	debug.SetMaxStack(1<<31 - 1)
	if os.Getenv("GOGC") == "" {
		paceCollector(maxGCPercent)
	}
}

// Go collects when the heap has doubled, which for a small heap is too often.
// Here it may grow by gcHeadroom, or double if that is more.
const (
	gcHeadroom   = 16 << 20
	maxGCPercent = 400 // Go never collects below 4 MB times this
)

// paceCollector sets the collector's pace, and revises it after the next cycle.
func paceCollector(percent int) {
	debug.SetGCPercent(percent)
	afterNextCollection(percent)
}

func afterNextCollection(percent int) {
	runtime.AddCleanup(new(*byte), func(percent int) {
		live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(live)
		if next := int(min(max(100*gcHeadroom/(live[0].Value.Uint64()+1), 100), maxGCPercent)); next != percent {
			paceCollector(next)
		} else {
			afterNextCollection(percent)
		}
	}, percent)
}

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
