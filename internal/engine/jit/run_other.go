//go:build !amd64 && !arm64

package jit

func run(*Machine)             { panic(ErrRefused) }
func flushInstructions([]byte) {}
