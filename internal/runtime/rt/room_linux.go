package rt

import (
	"fmt"
	"math"
	"os"
	"syscall"
)

// addressRoom returns how many more bytes the process may map, if there is a limit.
func addressRoom() (room int64, limited bool) {
	var limit syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_AS, &limit) != nil || limit.Cur > math.MaxInt64 {
		return 0, false
	}
	var pages int64
	sizes, _ := os.ReadFile("/proc/self/statm") // without it, the scan fails
	_, err := fmt.Sscan(string(sizes), &pages)
	return int64(limit.Cur) - pages*int64(os.Getpagesize()), err == nil
}
