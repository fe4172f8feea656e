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
	settlesAt := func(percent int64) {
		require.Eventually(t, func() bool {
			runtime.GC()
			return metric("/gc/gogc:percent") == percent && (percent == largeHeapPercent || runtime.GOMAXPROCS(0) == 1)
		}, time.Minute, time.Millisecond)
	}
	limit := metric("/gc/gomemlimit:bytes")
	TuneForRunning()
	settlesAt(smallHeapPercent)

	large := make([]byte, 2*smallHeap)
	settlesAt(largeHeapPercent)
	runtime.KeepAlive(large)
	settlesAt(smallHeapPercent)

	atDepth(2*smallHeap>>10, func() { settlesAt(largeHeapPercent) })
	if _, limited := addrspace.Available(); !limited {
		assert.Equal(t, limit, metric("/gc/gomemlimit:bytes"), "a stack above the limit would make Go collect without pause")
	}
}
