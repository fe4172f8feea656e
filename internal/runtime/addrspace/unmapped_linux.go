package addrspace

import (
	"fmt"
	"math"
	"os"
	"syscall"
)

// unmapped returns the limit less what the process has mapped.
func unmapped() (bytes int64, limited bool) {
	var limit syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_AS, &limit) != nil || limit.Cur > math.MaxInt64 {
		return 0, false
	}
	var pages int64
	sizes, _ := os.ReadFile("/proc/self/statm") // a failure shows in the scan below
	_, err := fmt.Sscan(string(sizes), &pages)
	return int64(limit.Cur) - pages*int64(os.Getpagesize()), err == nil
}
