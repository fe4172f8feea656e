package semantics

import (
	"errors"
	"io"
	"strings"

	"github.com/hkc/hkc/internal/rt"
)

// A capture keeps what is written to it, and either passes it on or has a limit.
type capture struct {
	text  strings.Builder
	to    io.Writer
	err   error // of writing on
	limit int
}

// like returns a capture for a run that should write what c holds.
func (c *capture) like() *capture { return &capture{limit: c.text.Len() + 1<<20} }

func (c *capture) Write(p []byte) (int, error) {
	c.text.Write(p)
	if c.to != nil {
		n, err := c.to.Write(p)
		c.err = errors.Join(c.err, err)
		return n, err
	}
	if c.text.Len() > c.limit {
		return 0, errors.New("far more output than before")
	}
	return len(p), nil
}

// A tapped host has its output captured.
type tapped struct {
	rt.Host
	stdout, stderr *capture
}

func (t tapped) Stdout() io.Writer { return t.stdout }
func (t tapped) Stderr() io.Writer { return t.stderr }
