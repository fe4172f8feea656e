//go:build linux || darwin

package jit

import "syscall"

func reservePages(bytes int) ([]byte, error) {
	return syscall.Mmap(-1, 0, bytes, syscall.PROT_NONE, syscall.MAP_PRIVATE|syscall.MAP_ANON)
}

// protectPages makes pages writable, or else executable.
func protectPages(pages []byte, writable bool) error {
	if writable {
		return syscall.Mprotect(pages, syscall.PROT_READ|syscall.PROT_WRITE)
	}
	return syscall.Mprotect(pages, syscall.PROT_READ|syscall.PROT_EXEC)
}

func releasePages(pages []byte) error { return syscall.Munmap(pages) }
