package cli

import (
	"os"
	"runtime/debug"

	"github.com/hkc/hkc/internal/rt"
)

// compilerGCPercent lets the heap grow further between collections than Go's
// 100. Most of what a compiler allocates stays live until the IR is lowered.
const compilerGCPercent = 400

func (s *session) tuneForCompiling() {
	if s.OwnsProcess && os.Getenv("GOGC") == "" {
		debug.SetGCPercent(compilerGCPercent)
	}
}

func (s *session) tuneForRunning() {
	if !s.OwnsProcess {
		return
	}
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(100)
	}
	rt.TuneProcess()
}
