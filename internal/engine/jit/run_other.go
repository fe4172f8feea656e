//go:build !amd64 && !arm64

package jit

func run(*machine)             { panic(ErrRefused) }
func flushInstructions([]byte) {}
