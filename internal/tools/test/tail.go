package test

import "strings"

// maxOutput is how many bytes of a test's output are kept.
const maxOutput = 1 << 20

// A tail is a writer that keeps the end of what it gets, so a test that prints for ever
// does not use up memory.
type tail struct {
	bytes []byte
	cut   bool
}

func (t *tail) Write(p []byte) (int, error) {
	if t.bytes = append(t.bytes, p...); len(t.bytes) > 2*maxOutput {
		t.bytes, t.cut = append(t.bytes[:0], t.bytes[len(t.bytes)-maxOutput:]...), true
	}
	return len(p), nil
}

func (t *tail) String() string {
	if t.cut || len(t.bytes) > maxOutput {
		return "[earlier output is left out]\n" + strings.ToValidUTF8(string(t.bytes[len(t.bytes)-maxOutput:]), "")
	}
	return string(t.bytes)
}
