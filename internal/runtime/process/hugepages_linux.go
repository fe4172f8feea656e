package process

import (
	"bytes"
	"os"
	"reflect"
	"runtime/debug"
	"strings"
	"syscall"
)

// hugePagesNeedAdvice is false if the system gives huge pages unasked, or not at all.
func hugePagesNeedAdvice() bool {
	mode, _ := os.ReadFile("/sys/kernel/mm/transparent_hugepage/enabled") // without it there are none
	return bytes.Contains(mode, []byte("[madvise]"))
}

// useHugePages asks Linux to back the next so many bytes of the heap with huge pages. That
// saves most page faults: a sixth of a large compilation, and a twentieth of a short run that
// allocates. Go never asks, and has no hook where it maps memory. So this maps a block by
// allocating it, gives the advice, and frees it untouched. The advice stays with the
// addresses, which Go then reuses.
func useHugePages(size int) {
	if !hugePagesNeedAdvice() {
		return
	}
	defer debug.SetGCPercent(debug.SetGCPercent(-1))

	// Unlike make, a Builder doesn't clear what it allocates. Its String has an address once it has a byte.
	var block strings.Builder
	block.Grow(size)
	block.WriteByte(0)
	start, page := reflect.ValueOf(block.String()).Pointer(), uintptr(os.Getpagesize())
	_, _, _ = syscall.Syscall(syscall.SYS_MADVISE, start/page*page, uintptr(size), syscall.MADV_HUGEPAGE) // it is only advice
	block.Reset()
	debug.FreeOSMemory()
}
