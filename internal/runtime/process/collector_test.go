package process

import (
	"runtime"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hkc/hkc/internal/runtime/addrspace"
)

// atDepth calls f below about so many kilobytes of stack.
func atDepth(kilobytes int, f func()) byte {
	var frame [1 << 10]byte
	if kilobytes == 0 {
		f()
		return 0
	}
	frame[kilobytes%len(frame)] = atDepth(kilobytes-1, f)
	return frame[kilobytes/2%len(frame)]
}

func TestSettingsFollowWhatIsLive(t *testing.T) {
	t.Setenv("GOGC", "")
	t.Setenv("GOMAXPROCS", "")
	settlesAt := func(small bool) {
		require.Eventually(t, func() bool {
			runtime.GC()
			if percent := metric("/gc/gogc:percent"); !small {
				return percent <= 225 && metric("/gc/gomemlimit:bytes") >= 4*lastRoom
			}
			return metric("/gc/heap/goal:bytes") > lastRoom*7/8 && metric("/gc/gogc:percent") > 225 && runtime.GOMAXPROCS(0) == 1
		}, time.Minute, time.Millisecond)
	}
	limit := metric("/gc/gomemlimit:bytes")
	TuneForRunning()
	settlesAt(true)

	large := make([]byte, 2*smallHeap)
	settlesAt(false)
	runtime.KeepAlive(large)
	settlesAt(true)

	if limit == noLimit {
		assert.Less(t, metric("/gc/gomemlimit:bytes"), int64(4*lastRoom))
	}

	atDepth(2*smallHeap>>10, func() { settlesAt(false) })
	if _, limited := addrspace.Available(); !limited {
		assert.Equal(t, limit, metric("/gc/gomemlimit:bytes"), "a stack above the limit would make Go collect without pause")
	}
}

func TestRoomShrinksInProportionAsTheHeapGrows(t *testing.T) {
	for megabytes, percent := range map[int64]int64{0: 600, 2: 650, 6: 400, 12: 200, 48: 200, 64: 150, 96: 100, 4096: 100} {
		assert.Equal(t, percent, percentFor(megabytes<<20, lastRoom), "%d MB", megabytes)
	}
}
