package process

import (
	"os"
	"regexp"
	"strconv"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestHugePagesAreAdvisedWithoutBeingTouched(t *testing.T) {
	if !hugePagesNeedAdvice() {
		t.Skip("this system takes no advice on huge pages")
	}
	peak := func() int64 {
		var usage syscall.Rusage
		require.NoError(t, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
		return int64(usage.Maxrss) << 10 //nolint:unconvert // It is narrower on 32-bit processors.
	}
	const size = 2 * leastHugePages
	before := peak()
	useHugePages(size)
	assert.Less(t, peak()-before, int64(size/4))
	assert.Less(t, metric("/gc/heap/live:bytes"), int64(size/4))

	mappings, err := os.ReadFile("/proc/self/smaps")
	require.NoError(t, err)
	advised := 0
	for _, found := range regexp.MustCompile(`(?ms)^Size: +(\d+) kB.*?^VmFlags:(?-s:.*?( hg)|)`).FindAllStringSubmatch(string(mappings), -1) {
		if kilobytes, _ := strconv.Atoi(found[1]); found[2] != "" {
			advised += kilobytes << 10
		}
	}
	assert.GreaterOrEqual(t, advised, size)
}
