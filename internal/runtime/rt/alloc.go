package rt

import "github.com/hkc/hkc/internal/runtime/addrspace"

// largeAllocation is the size from which an allocation is checked beforehand.
// Smaller ones are left to [Config.Watch].
const largeAllocation = 16 << 20

// CheckAlloc fails if an allocation of so many bytes would exhaust the address space.
func CheckAlloc(bytes int) {
	if bytes >= largeAllocation {
		checkLargeAlloc(bytes)
	}
}

func checkLargeAlloc(bytes int) {
	if !addrspace.Fits(bytes) {
		panic(outOfMemory())
	}
}

func outOfMemory() *Error {
	return &Error{Message: "Out of memory: the program needs more than `ulimit -v` allows", Fatal: true}
}
