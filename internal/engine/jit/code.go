package jit

import (
	"os"
	"unsafe"

	"github.com/hkc/hkc/internal/engine/jit/encode"
	"github.com/hkc/hkc/irdefs/lir"
)

// A codeSpace is the executable memory of one run. A page is writable or executable, never
// both, and only this run's goroutine uses it.
type codeSpace struct {
	chunks [][]byte // from the system; code is added to the last
	used   int

	// The part of the last chunk that is writable, while code is being added.
	openFrom, openTo int
	err              error
}

const (
	chunkBytes    = 4 << 20 // which every direct call can span
	codeAlignment = 32
)

func roundUp(n, unit int) int { return (n + unit - 1) / unit * unit }

func addressOf(bytes []byte) uintptr { return uintptr(unsafe.Pointer(unsafe.SliceData(bytes))) }

// add copies code in and returns its address. Before that is made executable, finish may
// call link.
func (c *codeSpace) add(code []byte, finish func(start uintptr)) (uintptr, error) {
	if len(c.chunks) == 0 || c.used+len(code) > len(c.last()) {
		chunk, err := reservePages(max(chunkBytes, roundUp(len(code), os.Getpagesize())))
		if err != nil {
			return 0, err
		}
		c.chunks, c.used = append(c.chunks, chunk), 0
	}
	start := addressOf(c.last()) + uintptr(c.used)
	c.openFrom = roundUp(c.used+len(code), os.Getpagesize())
	c.openTo = c.openFrom
	if c.open(c.used); c.err != nil {
		return 0, c.err
	}
	written := c.last()[c.used:][:len(code)]
	copy(written, code)
	if c.used = roundUp(c.used+len(code), codeAlignment); finish != nil {
		finish(start)
	}
	if c.err == nil {
		c.err = protectPages(c.last()[c.openFrom:c.openTo], false)
	}
	flushInstructions(written)
	return start, c.err
}

func (c *codeSpace) last() []byte { return c.chunks[len(c.chunks)-1] }

// open makes the last chunk writable from an offset on.
func (c *codeSpace) open(offset int) {
	if from := offset - offset%os.Getpagesize(); from < c.openFrom && c.err == nil {
		c.err, c.openFrom = protectPages(c.last()[from:c.openFrom], true), from
	}
}

// link makes the call that returns to one address lead to another, if both are in the last
// chunk. Any other call goes on through its thunk.
func (c *codeSpace) link(t *lir.Target, returnsTo, callee uintptr) {
	const longestCall = 5
	chunk := c.last()
	from, to := returnsTo-addressOf(chunk), callee-addressOf(chunk)
	if from >= chunkBytes || to >= chunkBytes {
		return
	}
	if c.open(int(from) - longestCall); c.err == nil {
		encode.Link(t, chunk, int(from), int(to)-int(from))
		flushInstructions(chunk[from-longestCall : from])
	}
}

func (c *codeSpace) release() {
	for _, chunk := range c.chunks {
		_ = releasePages(chunk) // the run is over, and nothing could be done about it
	}
}
