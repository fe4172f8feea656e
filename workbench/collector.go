package workbench

import "github.com/hkc/hkc/internal/runtime/process"

func (s *session) tuneForCompiling(sourceBytes int) {
	if s.OwnsProcess {
		process.TuneForCompiling(sourceBytes)
	}
}

func (s *session) tuneForRunning() {
	if s.OwnsProcess {
		process.TuneForRunning()
	}
}
