package cli

import (
	"os"
	"runtime/debug"

	"github.com/hkc/hkc/internal/runtime/rt"
)

// tuneForCompiling lets the heap grow further between collections, since most
// of what a compiler allocates stays live. A huge source keeps Go's own pace,
// which bounds its memory.
func (s *session) tuneForCompiling(sourceSize int) {
	if s.OwnsProcess && os.Getenv("GOGC") == "" && sourceSize < 8<<20 {
		debug.SetGCPercent(400)
	}
}

func (s *session) tuneForRunning() {
	if s.OwnsProcess {
		rt.TuneProcess()
	}
}
