package driver

import (
	"context"

	"github.com/hkc/hkc/internal/runtime/library"
)

// newSandbox returns a host on which a program changes nothing and does the same
// every time. It reads real files, relative to dir, but writes to memory. Its
// clock is simulated and in UTC, its seeds are fixed, and its streams are those of host.
func newSandbox(host library.Host, dir string) library.Host {
	return &sandbox{Host: host, dir: dir, changes: map[string]change{}}
}

type sandbox struct {
	library.Host
	dir     string
	clock   int64
	seeds   uint64
	changes map[string]change // by resolved path
}

func (s *sandbox) Now() int64 {
	s.clock++ // so that a loop that waits for the clock ends
	return s.clock
}

func (s *sandbox) ZoneOffset(int64) int64 { return 0 }

func (s *sandbox) Sleep(_ context.Context, ms int64) { s.clock += max(ms, 0) }

func (s *sandbox) Seed() uint64 {
	s.seeds++
	return s.seeds
}
