package jit

// flushInstructions has nothing to do: amd64 fetches what was last written.
func flushInstructions([]byte) {}
