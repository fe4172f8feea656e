package rt

// largeAllocation is the size from which an allocation is checked beforehand.
// Smaller ones are left to whatever watches the process.
const largeAllocation = 16 << 20

// CanAllocate reports whether the process may take so many more bytes. Package
// host sets it when it is initialised.
var CanAllocate = func(bytes int) bool { return true }

// CheckAlloc fails if an allocation of so many bytes would exhaust the address space.
func CheckAlloc(bytes int) {
	if bytes >= largeAllocation {
		checkLargeAlloc(bytes)
	}
}

func checkLargeAlloc(bytes int) {
	if !CanAllocate(bytes) {
		panic(OutOfMemory())
	}
}

// Make is make([]T, length, capacity) after [CheckAlloc], for a size that the
// program controls.
func Make[T any](length, capacity int) []T {
	CheckAlloc(capacity * sizeOf[T]())
	return make([]T, length, capacity)
}

// copyOf returns a copy of items, after [CheckAlloc].
func copyOf[T any](items []T) []T { return append(Make[T](0, len(items)), items...) }
