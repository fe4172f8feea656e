package jit

import (
	"unsafe"

	"golang.org/x/sys/windows"
)

// The use of unsafe is sound because the pages are the system's, and the collector ignores them.

func reservePages(bytes int) ([]byte, error) {
	address, err := windows.VirtualAlloc(0, uintptr(bytes), windows.MEM_RESERVE|windows.MEM_COMMIT, windows.PAGE_NOACCESS)
	if err != nil {
		return nil, err
	}
	return unsafe.Slice((*byte)(unsafe.Add(nil, address)), bytes), nil
}

// protectPages makes pages writable, or else executable.
func protectPages(pages []byte, writable bool) error {
	protection, before := uint32(windows.PAGE_EXECUTE_READ), uint32(0)
	if writable {
		protection = windows.PAGE_READWRITE
	}
	return windows.VirtualProtect(addressOf(pages), uintptr(len(pages)), protection, &before)
}

func releasePages(pages []byte) error {
	return windows.VirtualFree(addressOf(pages), 0, windows.MEM_RELEASE)
}
