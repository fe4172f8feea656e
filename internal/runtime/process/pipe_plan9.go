package process

import (
	"errors"
	"io"
)

// IsClosedPipe reports whether a write failed because its reader has gone.
func IsClosedPipe(err error) bool { return errors.Is(err, io.ErrClosedPipe) }
