package rt

import (
	"strings"
	"unsafe"
)

// uninitialised returns at least n bytes, which are word-aligned if n is 16 or
// more. Unlike make, a Builder does not clear what it allocates, so spare room
// costs neither time nor resident memory until it is used.
func uninitialised(n int) []byte {
	CheckAlloc(n)
	var b strings.Builder
	b.Grow(n)
	b.WriteByte(0)
	return unsafe.Slice(unsafe.StringData(b.String()), b.Cap())
}

// uninitialisedWords returns an empty slice with room for n items, at least 2.
func uninitialisedWords(n int) []int64 {
	return unsafe.Slice((*int64)(unsafe.Pointer(&uninitialised(8 * n)[0])), n)[:0]
}
