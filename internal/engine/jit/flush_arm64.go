package jit

// flushInstructions makes every core fetch the code that has just been written.
//
//go:noescape
func flushInstructions(code []byte)
