package rt

import "math"

// When `ulimit -v` refuses it memory, Go ends the process with a dump of its
// goroutines. So a program is stopped, with a message, shortly before that.
const (
	spareRoom = 96 << 20 // Go reserves its heap in steps of 64 MB
	largeSize = 16 << 20 // an allocation that has to ask first
	smallHeap = 48 << 20 // is never stopped, however little room is left

	outOfMemory = "Out of memory: the program needs more than `ulimit -v` allows"
)

// NeedRoom fails if an allocation of so many bytes would exhaust the address space.
func NeedRoom(bytes int) {
	if bytes >= largeSize {
		needLargeRoom(bytes)
	}
}

func needLargeRoom(bytes int) {
	if room, limited := addressRoom(); limited && room < int64(bytes)+spareRoom {
		panic(&Error{Message: outOfMemory, Fatal: true})
	}
}

// heapRoom returns how much memory Go may use before garbage would crowd the
// address space.
func heapRoom() int64 {
	room, limited := addressRoom()
	if !limited {
		return math.MaxInt64
	}
	return max(mapped()+(room-spareRoom)*3/4, smallHeap)
}

func roomIsExhausted() bool {
	if mapped() <= smallHeap {
		return false
	}
	room, limited := addressRoom()
	return limited && room < spareRoom
}

// mapped returns how many bytes Go has taken from the system.
func mapped() int64 { return int64(metric("/memory/classes/total:bytes")) }
