package validate

import (
	"fmt"
	"io"
	"strings"

	"github.com/hkc/hkc/internal/runtime/library"
)

// MaxOutput is how much a program may write to one stream, in bytes. All of it
// is kept, to compare with.
const MaxOutput = 256 << 20

var errTooMuch = fmt.Errorf("checking semantics allows %d MB of output, and no more than the first run wrote", MaxOutput>>20)

// A capture keeps what is written to it, up to a limit, and passes it on.
type capture struct {
	text   strings.Builder
	to     io.Writer
	limit  int
	failed bool
}

// like returns a capture for a run that should write what c holds.
func (c *capture) like() *capture { return &capture{to: io.Discard, limit: c.text.Len() + 1<<20} }

func (c *capture) Write(p []byte) (n int, err error) {
	if c.text.Len() > c.limit {
		err = errTooMuch
	} else {
		c.text.Write(p)
		n, err = c.to.Write(p)
	}
	c.failed = c.failed || err != nil
	return n, err
}

// A tapped host has its output captured.
type tapped struct {
	library.Host
	stdout, stderr *capture
}

func (t tapped) Stdout() io.Writer { return t.stdout }
func (t tapped) Stderr() io.Writer { return t.stderr }
